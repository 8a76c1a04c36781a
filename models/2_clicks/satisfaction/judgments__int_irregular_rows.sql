{{ scratch(enabled=has_click_log()) }}
-- One row per impression, click or event that is set aside, with the reason as its `outcome`. The
-- impressions that count are here too, as `used`, if their request has a result twice, a position
-- under the first, or another request's id. All others are counted straight from the log.
{% set has_faults = log_has('has_rows_with_a_fault') %}
{% set fault = 'fault' if has_faults else as_text('null') %}
{% set of_showings = '
    request_key query_id unplaced_query shown_at page_offset position original_position placement
'.split() %}
with requests as (
    select * from {{ ref('judgments__int_requests') }}
    where is_irregular
),

-- A request's id is enough to find its rows, since all requests that share an id are irregular.
irregular_impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
    where
        {{ is_read('shown_at') }}
        and (
            {{ fast_hash('request_id') }} in (select requests.request_id_key from requests)
            or {{ fault }} is not null or not {{ is_free() }}
        )
),

irregular as (
    select
        impressions.input,
        impressions.is_record,
        impressions.request_id,
        impressions.doc_id,
        impressions.page_offset,
        impressions.placement,
        {{ list_position('position', 'impressions') }} as position,
        {{ list_position('original_position', 'impressions') }} as original_position,
        requests.request_key,
        requests.query_id,
        requests.has_repeats,
        {{ day_of('impressions.shown_at') }} as day,
        impressions.shown_at,
        {{ 'detail' if has_faults else as_text('null') }} as detail,
        case when requests.request_key is null then impressions.query end as unplaced_query,
        case
            when {{ fault }} is not null then {{ fault }}
            when requests.outcome <> 'used' then requests.outcome
            when impressions.position + requests.position_shift < 1 then 'bad_position'
        end as reason
    from irregular_impressions as impressions
    left join requests on {{ request_key('impressions') }} = requests.request_key
),

-- The highest showing of a result is the one that counts.
showings as (
    select
        *,
        row_number() over (
            partition by request_key, doc_id
            order by position asc, page_offset asc, original_position asc nulls last, is_record desc
        ) as showing
    from irregular
    where reason is null and has_repeats
    union all
    select
        *,
        1 as showing
    from irregular
    where reason is not null or has_repeats is not true
),

{% if has_click_feed() %}
unused_clicks as (
    select
        logged.*,
        placed.is_used,
        case
            when placed.is_used then 'duplicate'
            when logged.fault is not null then logged.fault
            when logged.is_id_overused then 'overused_request_id'
            when placed.request_key is null then 'unmatched'
            when requests.outcome <> 'used' then requests.outcome
            else coalesce(nullif(placed.placement, 'pinned'), 'bad_position')
        end as outcome,
        row_number() over (partition by placed.click_key order by logged.day) as copy_number
    from {{ ref('judgments__int_clicks') }} as placed
    inner join ({{ logged_clicks() }}) as logged using (click_key)
    left join {{ ref('judgments__int_requests') }} as requests using (request_key)
    where not placed.is_used or placed.copies > 1
),

{% endif %}
-- An action that names a request and finds none is `unmatched`, until the whole log is searched.
{% set no_click = "case when request_id is null then '%s' else 'unmatched' end" %}
{% set is_lost_return = "kind = 'return' and not is_request_known and not exists "
    ~ '(select 1 from %s as known where known.session_key = logged.session_key)' % ref('judgments__int_requests') %}
{% set kinds = [
    ('clicks', 'unused_clicks', 'clicked_at', 'outcome', 'detail', 'not is_used or copy_number > 1'),
] if has_click_feed() else [] %}
{% do kinds.extend([
    ('events', ref('judgments__int_events'), 'occurred_at', 'kind', 'detail',
        "kind not in ('success', 'return')"),
    ('events', ref('judgments__int_events'), 'occurred_at', no_click % 'unknown_session', 'null',
        is_lost_return),
    ('events', ref('judgments__int_successes'), 'occurred_at', no_click % 'no_click', 'null',
        'request_key is null'),
]) if has_event_feed() %}
{% if kinds %}
actions as (
    {% for feed, rows, time, outcome, detail, condition in kinds %}
    select
        '{{ feed }}' as feed,
        input,
        is_record,
        day,
        {{ time }} as happened_at,
        request_id,
        doc_id,
        {{ outcome }} as outcome,
        {{ detail }} as detail
    from {{ rows }} as logged  -- noqa: AL05
    where ({{ condition }}) and {{ is_recounted('day') }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

their_requests as (
    select
        request_id,
        max({{ day_of('shown_at') }}) as day,
        bool_or({{ is_read('shown_at') }}) as is_read
    from {{ ref('judgments__stg_impressions') }}
    where
        request_id in (
            select actions.request_id from actions
            where actions.outcome = 'unmatched'
        )
    group by request_id
),

{% endif %}
judged as (
    select
        'impressions' as feed,
        input,
        is_record,
        day,
        request_id,
        doc_id,
        detail,
        coalesce(
            reason, case when showing > 1 then 'duplicate' end, nullif(placement, 'pinned'), 'used'
        ) as outcome,
        {{ of_showings | join(', ') }}
    from showings
    {% if kinds %}
    union all
    select
        actions.feed,
        actions.input,
        actions.is_record,
        actions.day,
        actions.request_id,
        actions.doc_id,
        actions.detail,
        case
            when actions.outcome <> 'unmatched' then actions.outcome
            when their_requests.request_id is null then 'unknown_request'
            when their_requests.is_read
                then case when actions.feed = 'clicks' then 'document_not_shown' else 'no_click' end
            when
                {{ dialect().days_between('their_requests.day', 'actions.day') }}
                > {{ setting('lookback_days') }}
                and not coalesce(actions.happened_at <= days.counted_actions_until, false)
                then 'late'
            else 'earlier_request'
        end as outcome,
        null as {{ of_showings | join(', null as ') }}
    from actions
    left join their_requests using (request_id)
    left join {{ ref('judgments__days') }} as days on their_requests.day = days.day
    {% endif %}
)

select * from judged
