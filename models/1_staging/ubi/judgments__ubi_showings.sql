-- A result is shown once, whether a hit list names it, an impression event, or both. The list
-- gives its position, unless the events tell of another order: the page then re-ranked the hits.

with records as (
    select * from {{ ref('judgments__ubi_linked_records') }}
),

searches as (
    select
        query_id,
        query,
        min(case when record_type in ('query', 'impression') then logged_at end) as shown_at,
        min(ordinal) as first_ordinal,
        {% for column in [
            'client_id', 'session_id', 'application', 'context', 'segment', 'query_type', 'sort',
            'filters'
        ] %}
        coalesce(
            min(case when is_first_copy then {{ column }} end), min({{ column }})
        ) as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from records
    where fault is null
    group by query_id, query
),

-- Ordinals start at 0 in a search that has a 0, and in an application where most searches do.
numbered_searches as (
    select
        *,
        {% if setting('first_position') | string == 'auto' %}
        case
            when first_ordinal = 0 then 0
            when
                sum(case first_ordinal when 0 then 1 when 1 then -1 end)
                    over (partition by application) > 0
                then 0
            else 1
        end as ordinal_base
        {% else %}
        {{ setting('first_position') }} as ordinal_base
        {% endif %}
    from searches
),

hit_lists as (
    select
        query_id,
        query,
        page_offset,
        hit_ids
    from records
    where is_first_copy and hit_ids is not null
),

hits as (
    select
        *,
        row_number() over (partition by query_id, query, id order by page_offset, place) as mention
    from ({{ json_list_ids('hit_lists', ['query_id', 'query', 'page_offset'], 'hit_ids') }}) as ids
    where id is not null
),

paired as (
    select
        coalesce(seen.query_id, listed.query_id) as query_id,
        coalesce(seen.query, listed.query) as query,
        coalesce(seen.doc_id, listed.id) as doc_id,
        coalesce(listed.page_offset, seen.page_offset) as page_offset,
        seen.ordinal,
        listed.place,
        seen.logged_at,
        seen.record_type is not null as is_record,
        seen.fault,
        seen.detail
    from (select * from records where record_type = 'impression') as seen
    full outer join (select * from hits where mention = 1) as listed
        on
            seen.query_id = listed.query_id
            and seen.query = listed.query
            and case when seen.fault is null then seen.doc_id end = listed.id
),

compared as (
    select
        *,
        min(place - ordinal) over page < max(place - ordinal) over page as is_reranked
    from paired
    window page as (partition by query_id, query, page_offset)
),

placed as (
    select
        compared.*,
        searches.shown_at,
        searches.client_id,
        searches.session_id,
        searches.application,
        searches.context,
        searches.segment,
        searches.query_type,
        searches.sort,
        searches.filters,
        coalesce(
            case when compared.is_reranked then compared.ordinal + 1 - searches.ordinal_base end,
            compared.place,
            compared.ordinal + 1 - searches.ordinal_base
        ) as position,
        case
            when compared.fault is not null then compared.fault
            when compared.query is null then 'missing_query'
            when compared.place is null and compared.ordinal is null then 'missing_position'
        end as showing_fault
    from compared
    left join numbered_searches as searches
        on compared.query_id = searches.query_id and compared.query = searches.query
)

select
    query_id as request_id,
    query,
    coalesce(context, 'all') as context,
    doc_id,
    position - {{ 1 if setting('first_position') | string == '0' else 0 }} as position,
    page_offset,
    coalesce(shown_at, logged_at) as shown_at,
    session_id,
    client_id as user_id,
    segment,
    application,
    query_type,
    sort,
    filters,
    is_record,
    showing_fault as fault,
    case
        when showing_fault is not null then coalesce(detail, 'impression of ' || doc_id)
    end as detail
from placed
