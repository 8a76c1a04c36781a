{{ scratch() }}
-- A click or event that has no time of its own belongs to the day of its request.
with impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
),

clicks as (
    select * from {{ ref('judgments__stg_clicks') }}
),

events as (
    select * from {{ ref('judgments__stg_events') }}
),

undated_actions as (
    select request_id from clicks
    where clicked_at is null
    union all
    select request_id from events
    where occurred_at is null
)

select
    impressions.request_id,
    min(impressions.shown_at) as shown_at
from impressions
where
    impressions.shown_at is not null
    and impressions.request_id in (select undated_actions.request_id from undated_actions)
group by impressions.request_id
