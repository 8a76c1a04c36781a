{{ config(enabled=has_click_feed() or has_event_feed()) }}
{{ scratch() }}
-- One row per click or event that counts for nothing, with the reason. One that names a request
-- and finds none is `unmatched` at first, until the last step has looked in the whole log.
with
{% if has_click_feed() %}
clicks as (
    select
        logged.input,
        logged.is_record,
        logged.day,
        logged.clicked_at,
        logged.request_id,
        logged.doc_id,
        logged.detail,
        clicks.is_used,
        case
            when clicks.is_used then 'duplicate'
            when logged.fault is not null then logged.fault
            when logged.is_id_overused then 'overused_request_id'
            when clicks.request_key is null then 'unmatched'
            else coalesce(nullif(requests.outcome, 'used'), 'bad_position')
        end as outcome,
        row_number() over (partition by clicks.click_key order by logged.day) as copy_number
    from {{ ref('judgments__int_clicks') }} as clicks
    inner join ({{ logged_clicks() }}) as logged
        on clicks.click_key = logged.click_key
    left join {{ ref('judgments__int_requests') }} as requests
        on clicks.request_key = requests.request_key
    where not clicks.is_used or clicks.copies > 1
),
{% endif %}

unused as (
    {% if has_click_feed() %}
    select
        'clicks' as feed,
        input,
        is_record,
        day,
        clicked_at as happened_at,
        request_id,
        doc_id,
        outcome,
        detail
    from clicks
    where not is_used or copy_number > 1
    {% endif %}
    {{ 'union all' if has_click_feed() and has_event_feed() }}
    {% if has_event_feed() %}
    select
        'events' as feed,
        input,
        is_record,
        day,
        occurred_at as happened_at,
        request_id,
        doc_id,
        kind as outcome,
        detail
    from {{ ref('judgments__int_events') }}
    where kind not in ('success', 'return')
    union all
    select
        'events' as feed,
        events.input,
        events.is_record,
        events.day,
        events.occurred_at as happened_at,
        events.request_id,
        events.doc_id,
        case when events.request_id is null then 'unknown_session' else 'unmatched' end as outcome,
        null as detail
    from {{ ref('judgments__int_events') }} as events
    where events.kind = 'return' and not events.is_request_known and not exists (
        select 1 from {{ ref('judgments__int_requests') }} as requests
        where requests.session_key = events.session_key
    )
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
    {% endif %}
),

-- Only the unmatched are looked up in the whole log, days before the lookback included.
their_requests as (
    select
        impressions.request_id,
        max({{ day_of('impressions.shown_at') }}) as day,
        bool_or({{ is_read('impressions.shown_at') }}) as is_read
    from {{ ref('judgments__stg_impressions') }} as impressions
    where
        impressions.request_id in (
            select unused.request_id from unused
            where unused.outcome = 'unmatched' and {{ is_recounted('unused.day') }}
        )
    group by impressions.request_id
)

select
    unused.feed,
    unused.input,
    unused.is_record,
    unused.day,
    unused.request_id,
    cast(null as bigint) as query_id,
    unused.doc_id,
    case
        when unused.outcome <> 'unmatched' then unused.outcome
        when their_requests.request_id is null then 'unknown_request'
        when their_requests.is_read
            then case when unused.feed = 'clicks' then 'document_not_shown' else 'no_click' end
        when
            {{ dialect().days_between('their_requests.day', 'unused.day') }}
            > {{ setting('lookback_days') }}
            and not coalesce(unused.happened_at <= days.counted_actions_until, false)
            then 'late'
        else 'earlier_request'
    end as outcome,
    unused.detail
from unused
left join their_requests on unused.request_id = their_requests.request_id
left join {{ ref('judgments__days') }} as days on their_requests.day = days.day
where {{ is_recounted('unused.day') }}
