{{ config(materialized='ephemeral', enabled=has_event_feed()) }}
-- The events that count for nothing. One that names a request and finds none is `unmatched`.
with events as (
    select * from {{ ref('judgments__int_logged_events') }}
),

lost_returns as (
    select events.*
    from events
    where events.kind = 'return' and not exists (
        select 1 from {{ ref('judgments__int_requests') }} as requests
        where requests.request_id_key = events.request_id_key
    )
)

select
    'events' as feed,
    input,
    is_record,
    day,
    occurred_at as happened_at,
    request_id,
    doc_id,
    kind as outcome,
    coalesce(detail, event_type) as detail
from events
where kind not in ('success', 'return')
union all
select
    'events' as feed,
    input,
    is_record,
    day,
    occurred_at as happened_at,
    request_id,
    doc_id,
    case when request_id is null then 'no_click' else 'unmatched' end as outcome,
    null as detail
from {{ ref('judgments__int_successes') }}
where request_key is null
union all
select
    'events' as feed,
    input,
    is_record,
    day,
    occurred_at as happened_at,
    request_id,
    doc_id,
    case when request_id is null then 'unknown_session' else 'unmatched' end as outcome,
    null as detail
from lost_returns
where not exists (
    select 1 from {{ ref('judgments__int_requests') }} as requests
    where requests.session_key = lost_returns.session_key
)
