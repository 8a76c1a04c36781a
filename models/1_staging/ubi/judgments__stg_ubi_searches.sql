{{ config(enabled=has_input('ubi')) }}
{{ scratch() }}
-- One row per UBI search, with what its query record and its events say of it.
-- A query record has no session and an event no filters, so a search takes from both.
with searches as (
    select
        query_id,
        query,
        min(case when record_type in ('query', 'impression') then logged_at end) as shown_at,
        {% for column in [
            'client_id', 'session_id', 'application', 'context', 'segment', 'query_type', 'sort',
            'filters'
        ] %}
        coalesce(
            min(case when is_first_copy then {{ column }} end), min({{ column }})
        ) as {{ column }},
        {% endfor %}
        bool_or(record_type = 'impression') as has_impression_events,
        min(ordinal) as first_ordinal
    from {{ ref('judgments__stg_ubi_linked_records') }}
    where fault is null
    group by query_id, query
)

-- Ordinals start at 0 in a search that has a 0, and in an application where half the searches do.
select
    *,
    {% if setting('first_position') | string == 'auto' %}
    case
        when first_ordinal = 0 then 0
        when
            sum(case first_ordinal when 0 then 1 when 1 then -1 end) over (
                partition by application
            ) >= 0
            then 0
        else 1
    end as ordinal_base
    {% else %}
    {{ setting('first_position') }} as ordinal_base
    {% endif %}
from searches
