{{ scratch(enabled=has_click_log()) }}
-- One row per request and clicked result. `satisfied_by` is `success` (such as a purchase), `dwell`
-- (a long stay), `no_return` (no later step) or `no_times`, and null for a bounce. The last two are
-- doubtful, which judgments__int_scores allows for. `ended_by` is what the user did next, and
-- `unknown_because` is set where that says nothing about how long they stayed, as with tabs.
with all_successes as (
    {{ ref_or_empty('judgments__int_successes', has_event_feed(),
        bigint='request_key doc_key request_id_key session_key', timestamp='occurred_at',
        integer='page_offset position original_position') }}
),

successes as (
    select distinct
        request_key,
        doc_key
    from all_successes
),

-- A success straight from the list is a click, about whose dwell nothing is known.
clicks as (
    select * from {{ ref('judgments__int_dwell') }}
    union all
    select
        request_key,
        doc_key,
        page_offset,
        position,
        original_position,
        null as clicked_at,
        null as end_kind,
        null as dwell_seconds,
        false as is_tab,
        false as follows_stray_return
    from all_successes
    where position >= 1
),

-- A result counts once per request, and one satisfied click is enough.
results as (
    select
        request_key,
        doc_key,
        page_offset,
        position,
        original_position,
        min(clicked_at) as clicked_at,
        max(dwell_seconds) as dwell_seconds,
        min(end_kind) as end_kind,
        bool_and(is_tab) as is_tab,
        bool_or(follows_stray_return) as follows_stray_return,
        bool_or(dwell_seconds is null and clicked_at is not null) as never_returned,
        bool_or(dwell_seconds is null and clicked_at is null) as is_untimed
    from clicks
    group by request_key, doc_key, page_offset, position, original_position
),

judged as (
    select
        results.*,
        requests.day,
        requests.query_id,
        requests.segment,
        requests.request_id_key,
        requests.session_key,
        case
            when successes.request_key is not null then 'success'
            when results.dwell_seconds >= {{ setting('dwell_seconds') }} then 'dwell'
            when results.never_returned then 'no_return'
            when results.is_untimed then 'no_times'
        end as satisfied_by,
        case
            when results.never_returned then 'nothing'
            when results.is_untimed then null
            when results.end_kind <= 1 then 'return'
            when results.end_kind = 2 then 'click'
            else 'search'
        end as ended_by,
        -- Before its own search, or after the next: the sign of two clocks that disagree.
        coalesce(
            results.clicked_at < requests.shown_at - interval '5' second
            or results.clicked_at > requests.replaced_at, false
        ) as is_out_of_order,
        -- Signs that the returns have a clock of their own: a return was logged between the list
        -- and this click, or the click came before its own search and its return after.
        results.follows_stray_return or (
            results.end_kind = 1 and results.clicked_at < requests.shown_at - interval '5' second
            and {{ micros_between('results.clicked_at', 'requests.shown_at') }}
            < 1000000 * results.dwell_seconds
        ) as is_across_clocks,
        results.clicked_at between requests.shown_at and requests.shown_at + interval '20' second
            as is_prompt
    from results
    inner join {{ ref('judgments__int_requests') }} as requests using (request_key)
    left join successes using (request_key, doc_key)
),

-- A purchase of a document that nobody clicked, made during a short visit to another, may be of
-- that very page under another id. Such bounces are flagged, and many of them withhold a grade.
doubted as (
    {% for key in ['request_id_key', 'session_key'] %}
    select
        judged.request_key,
        judged.doc_key
    from judged
    inner join all_successes as strays on judged.{{ key }} = strays.{{ key }}
    where
        strays.request_key is null and judged.satisfied_by is null
        and {{ micros_between('judged.clicked_at', 'strays.occurred_at') }}
        between 0 and 1000000 * judged.dwell_seconds
    {{ 'union' if not loop.last }}
    {% endfor %}
),

flagged as (
    select
        judged.*,
        doubted.request_key is not null as has_stray_success
    from judged
    left join doubted using (request_key, doc_key)
)

select
    request_key,
    doc_key,
    page_offset,
    position,
    original_position,
    day,
    query_id,
    segment,
    dwell_seconds,
    satisfied_by,
    ended_by,
    case
        when ended_by is null then 'no_times'
        when is_tab then 'tab'
        when is_out_of_order and ended_by = 'search' then 'clocks_disagree'
    end as unknown_because,
    is_out_of_order,
    is_across_clocks,
    is_prompt,
    has_stray_success
from flagged
