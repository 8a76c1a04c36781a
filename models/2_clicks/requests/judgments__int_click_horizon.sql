{{ config(materialized='ephemeral', enabled=has_click_feed()) }}
-- How far the click feed has come. Requests after its last click are waiting for theirs, not
-- unclicked, once the silence is too long to be chance.
with requests as (
    select * from {{ ref('judgments__int_logged_requests') }}
),

clicks as (
    select * from {{ ref('judgments__int_logged_clicks') }}
    where not is_id_overused
),

days as (
    select * from {{ ref('judgments__days') }}
),

dated_requests as (
    select
        requests.request_id,
        requests.shown_at
    from requests
    where cast(requests.shown_at as date) <= (select max(days.log_end) from days)
),

last_click as (
    select max(dated_requests.shown_at) as shown_at
    from dated_requests
    inner join clicks on dated_requests.request_id = clicks.request_id
    -- An id that is used again must not lend an old click to a new request.
    where
        clicks.clicked_at is null
        or clicks.clicked_at >= dated_requests.shown_at - interval '14' hour
),

silence as (
    select
        count(*) as requests,
        min(dated_requests.shown_at) as started_at,
        max(dated_requests.shown_at) as ended_at
    from dated_requests
    cross join last_click
    where last_click.shown_at is null or dated_requests.shown_at > last_click.shown_at
)

select
    case
        when requests >= 1000 or (requests >= 30 and ended_at > started_at + interval '2' hour)
            then started_at
    end as waiting_from
from silence
