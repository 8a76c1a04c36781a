-- depends_on: {{ ref('judgments__days') }}
{{ stop_on_stale_days() }}
{% set details = ['segment', 'application', 'query_type'] %}
{% set sorts = setting('relevance_sorts') | map('string') | map('lower')
    | map('replace', ' ', '_') %}
with impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
    where fault is null and {{ is_read('shown_at') }}
),

-- The rows of a request nearly always agree on all this, and grouping text is much cheaper than
-- taking its minimum.
parts as (
    select
        request_id,
        query,
        context,
        {{ day_of('shown_at') }} as day,
        session_id,
        user_id,
        {{ details | join(', ') }},
        sort,
        filters,
        page_offset,
        min(shown_at) as shown_at,
        min(position) as first_position,
        {{ dialect().may_repeat('doc_id') }} as may_repeat
    from impressions
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
),

requests as (
    select
        request_id,
        query,
        context,
        min(shown_at) as shown_at,
        min({{ real_id('session_id') }}) as session_id,
        min({{ real_id('user_id') }}) as user_id,
        {% for name in details %}
        min({{ name }}) as {{ name }},
        {% endfor %}
        count(filters) > 0 as is_filtered,
        bool_or(sort is not null and not {{ is_one_of("replace(lower(sort), ' ', '_')", sorts) }})
            as is_resorted,
        min(first_position) as first_position,
        -- Page 2 starts at 1 again in some logs, and at 11 in others.
        coalesce(bool_or(case when page_offset > 1 then first_position < page_offset end), true)
            as counts_per_page,
        count(*) > 1 or bool_or(may_repeat) as may_repeat
    from parts
    group by request_id, query, context, day
)

select
    {{ request_key('requests') }} as request_key,
    requests.*
from requests
