{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- A return ends a dwell at the very instant of the click, and all else only when strictly later.
-- Another click on the same result ends nothing.
{% set result = dialect().fast_hash('steps.request_key, steps.doc_key') %}
with steps as (
    select * from {{ ref('judgments__int_next_activities') }}
    where is_tied
),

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

-- A run of clicks on one result lasts until something else happens.
runs as (
    select
        *,
        min(case when only_result = next_only_result then null else next_moment end) over (
            partition by session_key order by moment desc
            rows between unbounded preceding and 1 preceding
        ) as next_run_ended_at
    from followed
),

returned as (
    select distinct
        session_key,
        moment,
        doc_key
    from steps
    where request_key is null and doc_key is not null
),

ended as (
    select
        steps.*,
        runs.has_two_clicks,
        from_it.doc_key is not null or from_any.doc_key is not null as is_back_at_once,
        case
            when runs.next_only_result = {{ result }} then runs.next_run_ended_at
            else runs.next_moment
        end as ended_at
    from steps
    inner join runs on steps.session_key = runs.session_key and steps.moment = runs.moment
    left join returned as from_it
        on
            steps.session_key = from_it.session_key and steps.moment = from_it.moment
            and steps.doc_key = from_it.doc_key
    left join returned as from_any
        on
            steps.session_key = from_any.session_key and steps.moment = from_any.moment
            and from_any.doc_key = -1
    where steps.position is not null
)

select
    ended.request_key,
    ended.doc_key,
    ended.page_offset,
    ended.position,
    ended.original_position,
    ended.moment,
    case when ended.is_back_at_once then ended.moment else ended.ended_at end as ended_at,
    case when ended.is_back_at_once then 1 else last_before.next_kind end as end_kind,
    case when ended.has_two_clicks then ended.moment else ended.other_click_at end
        as other_click_at,
    ended.follows_stray_return
from ended
left join instants as last_before
    on ended.session_key = last_before.session_key and ended.ended_at = last_before.next_moment
