{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- The session's next step ends nearly every dwell. Ties and repeated clicks are `is_tied`, and
-- only they need a closer look.
with activities as (
    select * from {{ ref('judgments__int_activities') }}
),

steps as (
    select
        session_key,
        moment,
        request_key,
        doc_key,
        page_offset,
        position,
        original_position,
        coalesce(lead(moment) over in_order, {{ end_of_time() }}) as next_moment,
        lead(kind) over in_order as next_kind,
        case
            when (lag(kind) over in_order) = 2 and not is_repeated then lag(moment) over in_order
        end as other_click_at,
        coalesce((lag(kind) over in_order) = 1 and (lag(kind, 2) over in_order) = 3, false)
            as follows_stray_return,
        coalesce(
            is_repeated
            or moment = (lag(moment) over in_order) or moment = (lead(moment) over in_order), false
        ) as is_tied
    from activities
    window in_order as (partition by session_key order by moment, kind)
)

select * from steps
where position is not null or is_tied
