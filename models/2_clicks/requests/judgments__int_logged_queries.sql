{{ config(enabled=has_click_log()) }}
{{ scratch() }}
-- Each spelling is normalised once here, not once for every row.
with requests as (
    select * from {{ ref('judgments__int_logged_requests') }}
),

spellings as (
    select
        context,
        query as spelling,
        min(query_type) as query_type
    from requests
    group by context, query
),

normalised as (
    select
        *,
        {{ normalised_query('spelling') }} as query
    from spellings
)

select
    *,
    {{ query_id('context', 'query') }} as query_id
from normalised
