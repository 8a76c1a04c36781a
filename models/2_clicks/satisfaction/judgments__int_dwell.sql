{{ view(enabled=has_click_log(), tags=['judgments_scratch']) }}
-- One row per used click, with its dwell: the seconds until its user's next step, which is a
-- return, a click on another result or another search. It is null if they were not seen again. A
-- dwell that the log states is taken as it is. `end_kind` is 0 for that, and else the `kind` of the
-- next step.
--
-- All but the last CTE are for ties. A return ends a dwell even at the very instant of the click,
-- and any other step only when strictly later. Another click on the same result ends nothing.
{% set result = fast_hash('steps.request_key, steps.doc_key') %}
with steps as (
    select * from {{ ref('judgments__int_activities') }}
    where is_tied
),

-- One row per session and instant. `only_result` is set if all its steps are clicks on one result.
instants as (
    select
        steps.session_key,
        steps.moment,
        max(steps.next_moment) as next_moment,
        case
            when count(steps.request_key) = count(*) and min({{ result }}) = max({{ result }})
                then min({{ result }})
        end as only_result,
        min(case when steps.request_key is not null then {{ result }} end)
        < max(case when steps.request_key is not null then {{ result }} end) as has_two_clicks,
        max(case when steps.next_moment > steps.moment then steps.next_kind end) as next_kind
    from steps
    group by steps.session_key, steps.moment
),

followed as (
    select
        *,
        case
            when (lead(moment) over in_order) = next_moment then lead(only_result) over in_order
        end as next_only_result
    from instants
    window in_order as (partition by session_key order by moment)
),

-- In "click A, click A, return", both dwells end at the return. `next_run_ended_at` is when such a
-- streak, starting at the next instant, ends. The window is sorted newest first, so it looks ahead.
runs as (
    select
        *,
        min(case when only_result = next_only_result then null else next_moment end) over (
            partition by session_key order by moment desc
            rows between unbounded preceding and 1 preceding
        ) as next_run_ended_at
    from followed
),

-- The returns, each with the document that it came back from, or -1 if it names none.
returned as (
    select distinct
        session_key,
        moment,
        doc_key
    from steps
    where request_key is null and doc_key is not null
),

ties as (
    select
        steps.*,
        runs.has_two_clicks,
        from_it.doc_key is not null or from_any.doc_key is not null as is_back_at_once,
        case
            when runs.next_only_result = {{ result }} then runs.next_run_ended_at
            else runs.next_moment
        end as ended_at
    from steps
    inner join runs using (session_key, moment)
    left join returned as from_it using (session_key, moment, doc_key)
    left join returned as from_any
        on
            steps.session_key = from_any.session_key and steps.moment = from_any.moment
            and from_any.doc_key = -1
    where steps.position is not null
),

-- `ties` knows when each dwell ended, but not by what kind of step. That is read from the instant
-- whose `next_moment` is that time.
tied_ends as (
    select
        ties.request_key,
        ties.doc_key,
        ties.page_offset,
        ties.position,
        ties.original_position,
        ties.moment,
        case when ties.is_back_at_once then ties.moment else ties.ended_at end as ended_at,
        case when ties.is_back_at_once then 1 else last_before.next_kind end as end_kind,
        case when ties.has_two_clicks then ties.moment else ties.other_click_at end
            as other_click_at,
        ties.follows_stray_return
    from ties
    left join instants as last_before
        on ties.session_key = last_before.session_key and ties.ended_at = last_before.next_moment
),

ended as (
    select
        request_key,
        doc_key,
        page_offset,
        position,
        original_position,
        moment,
        next_moment as ended_at,
        next_kind as end_kind,
        other_click_at,
        follows_stray_return
    from {{ ref('judgments__int_activities') }}
    where not is_tied
    union all
    select * from tied_ends
)

select
    request_key,
    doc_key,
    page_offset,
    position,
    original_position,
    moment as clicked_at,
    end_kind,
    case
        when ended_at < {{ end_of_time() }}
            then {{ as_double(micros_between('moment', 'ended_at')) }} / 1000000
    end as dwell_seconds,
    -- Another click within three seconds, before or after, means that results were opened in tabs.
    -- So does "click, click, return", where the second dwell may hold the time on both pages.
    coalesce(
        (end_kind = 2 and ended_at < moment + interval '3' second)
        or moment < other_click_at + interval '3' second
        or (end_kind = 1 and other_click_at is not null), false
    ) as is_tab,
    follows_stray_return
from ended
union all
select
    request_key,
    doc_key,
    page_offset,
    position,
    original_position,
    -- A logged dwell of exactly 0 is what trackers write when they did not see the visit end.
    case when dwell_seconds > 0 then clicked_at end as clicked_at,
    case when dwell_seconds > 0 then 0 end as end_kind,
    nullif(dwell_seconds, 0) as dwell_seconds,
    false as is_tab,
    false as follows_stray_return
from {{ ref('judgments__int_clicks') }}
where is_used and (clicked_at is null or dwell_seconds is not null)
