{{ scratch(enabled=has_event_feed()) }}
-- One row per event that this run reads. Its `kind` is `return`, `success`, or the reason that it
-- is neither. Its session is that of its request, where its id names just one.
with ids as (
    select
        request_id_key,
        session_key,
        false as has_several_requests
    from {{ ref('judgments__int_requests') }}
    where not is_id_shared
    union all
    select
        request_id_key,
        null as session_key,
        bool_or(outcome <> 'overused_request_id') as has_several_requests
    from {{ ref('judgments__int_requests') }}
    where is_id_shared
    group by request_id_key
),

events as (
    select
        events.*,
        {{ day_of('coalesce(events.occurred_at, request_times.shown_at)') }} as day,
        case
            when events.fault is not null then events.fault
            when {{ is_one_of(
                'events.event_type', lowered('success_events')) }}
                then case when events.doc_id is null then 'no_document' else 'success' end
            when events.event_type <> 'return' then 'other_event_type'
            when events.occurred_at is null then 'no_time'
            else 'return'
        end as kind
    from {{ ref('judgments__stg_events') }} as events
    left join {{ ref('judgments__int_request_times') }} as request_times using (request_id)
    where {{ is_read('events.occurred_at', 'request_times.shown_at') }}
)

select
    events.input,
    events.is_record,
    events.day,
    events.occurred_at,
    events.kind,
    events.request_id,
    {{ fast_hash('events.request_id') }} as request_id_key,
    ids.request_id_key is not null as is_request_known,
    coalesce(ids.has_several_requests, false) as has_several_requests,
    coalesce(ids.session_key, {{ session_key(real_id('events.session_id'), 'events.request_id') }})
        as session_key,
    events.doc_id,
    case
        when events.kind not in ('success', 'return')
            then coalesce(events.detail, events.event_type)
    end as detail
from events
left join ids on {{ fast_hash('events.request_id') }} = ids.request_id_key
