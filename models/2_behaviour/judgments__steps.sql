{{ config(materialized='ephemeral') }}
-- The session's next step ends nearly every dwell. Ties and repeated clicks are `is_tangled`, and
-- only they need a closer look.
with activities as (
    select * from {{ ref('judgments__activities') }}
),

steps as (
    select
        session_key,
        moment,
        {{ result_columns() | join(', ') }},
        coalesce(lead(moment) over in_order, {{ never() }}) as next_moment,
        coalesce(
            is_repeated
            or moment = (lag(moment) over in_order) or moment = (lead(moment) over in_order), false
        ) as is_tangled
    from activities
    window in_order as (partition by session_key order by moment)
)

select * from steps
where position is not null or is_tangled
