{{ config(materialized='ephemeral', enabled=has_event_feed()) }}
-- A return belongs to the session of its request. Of several requests with its id, that is the one
-- in the session that it names, else the latest before it.
{% set hash = dialect().fast_hash %}
with shared as (
    select
        request_id_key,
        session_key,
        shown_at,
        row_number() over (
            partition by request_id_key
            order by shown_at asc nulls last, query_id asc, request_key asc
        ) as nth_request
    from {{ ref('judgments__int_requests') }}
    where is_id_shared and outcome <> 'overused_request_id'
),

shared_sessions as (
    select distinct
        request_id_key,
        session_key
    from shared
),

ids as (
    select
        request_id_key,
        session_key
    from {{ ref('judgments__int_requests') }}
    where not is_id_shared
    union all
    select
        request_id_key,
        null as session_key
    from shared
    where nth_request = 1
),

returned as (
    select
        coalesce(ids.session_key, events.session_key) as session_key,
        events.occurred_at as moment,
        -- A return that names no document is from any.
        case when events.doc_id is null then -1 else {{ hash('events.doc_id') }} end as doc_key,
        case when ids.session_key is null then ids.request_id_key end as shared_id_key
    from {{ ref('judgments__int_logged_events') }} as events
    left join ids on events.request_id_key = ids.request_id_key
    where events.kind = 'return'
),

timeline as (
    select
        *,
        0 as is_request
    from returned
    where shared_id_key is not null
    union all
    select
        session_key,
        shown_at as moment,
        null as doc_key,
        request_id_key as shared_id_key,
        1 as is_request
    from shared
    where shown_at is not null
),

numbered as (
    select
        *,
        sum(is_request) over (
            partition by shared_id_key order by moment asc, is_request desc rows unbounded preceding
        ) as requests_so_far
    from timeline
)

select
    session_key,
    moment,
    doc_key
from returned
where shared_id_key is null
union all
select
    coalesce(named.session_key, shared.session_key) as session_key,
    numbered.moment,
    numbered.doc_key
from numbered
inner join shared
    on
        numbered.shared_id_key = shared.request_id_key
        and greatest(numbered.requests_so_far, 1) = shared.nth_request
left join shared_sessions as named
    on numbered.shared_id_key = named.request_id_key and numbered.session_key = named.session_key
where numbered.is_request = 0
