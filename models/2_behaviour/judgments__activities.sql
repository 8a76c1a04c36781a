{{ config(materialized='ephemeral') }}
-- What can end a dwell: every click, search and return of a session.
{% set hash = dialect().fast_hash %}
with events as (
    select * from {{ ref('judgments__events') }}
),

-- Two clocks can put a click before its own search, which must not then end its dwell.
early_clicks as (
    select distinct request_key from {{ ref('judgments__clicks') }}
    where clicked_at < shown_at
)

select
    session_key,
    clicked_at as moment,
    {{ hash('request_key, doc_id') }} as clicked,
    {{ hash('doc_id') }} as doc_key
from {{ ref('judgments__clicks') }}
where request_key is not null and clicked_at is not null
union all
select
    requests.session_key,
    requests.shown_at as moment,
    null as clicked,
    null as doc_key
from {{ ref('judgments__requests') }} as requests
left join early_clicks on requests.request_key = early_clicks.request_key
where requests.shown_at is not null and early_clicks.request_key is null
union all
select
    coalesce(requests.session_key, events.session_key) as session_key,
    events.occurred_at as moment,
    null as clicked,
    -- A return that names no document is from any.
    case when events.doc_id is null then -1 else {{ hash('events.doc_id') }} end as doc_key
from events
left join {{ ref('judgments__requests') }} as requests
    on {{ hash('events.request_id') }} = requests.request_id_key
where events.kind = 'return'
