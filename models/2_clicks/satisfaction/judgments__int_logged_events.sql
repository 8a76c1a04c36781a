{{ config(materialized='ephemeral', enabled=has_event_feed()) }}
-- Each event that this run reads, as a return, a success, or the reason that it is neither.
{% set success_events = setting('success_events') | map('string') | map('lower') | list %}
with events as (
    select * from {{ ref('judgments__stg_events') }}
),

request_times as (
    select * from {{ ref('judgments__int_request_times') }}
)

select
    events.input,
    events.is_record,
    events.request_id,
    {{ dialect().fast_hash('events.request_id') }} as request_id_key,
    events.doc_id,
    events.event_type,
    events.occurred_at,
    events.detail,
    {{ day_of('coalesce(events.occurred_at, request_times.shown_at)') }} as day,
    {{ session_key(real_id('events.session_id'), 'events.request_id') }} as session_key,
    case
        when events.fault is not null then events.fault
        when {{ is_one_of('events.event_type', success_events) }}
            then case when events.doc_id is null then 'no_document' else 'success' end
        when events.event_type <> 'return' then 'other_event_type'
        when events.occurred_at is null then 'no_time'
        else 'return'
    end as kind
from events
left join request_times on events.request_id = request_times.request_id
where {{ is_read('events.occurred_at', 'request_times.shown_at') }}
