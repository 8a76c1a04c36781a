{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- What can end a dwell: every click, return and list shown in a session. `kind` is 1 for a return,
-- 2 for a click and 3 for a list, which is their order within one instant.
{% set hash = dialect().fast_hash %}
-- Two clocks can put a click before its own search, which must not then end its dwell.
with early_clicks as (
    select distinct request_key from {{ ref('judgments__int_placed_clicks') }}
    where clicked_at < shown_at
),

repeats as (
    select {{ hash('request_key, doc_key') }} as result_key
    from {{ ref('judgments__int_placed_clicks') }}
    group by 1
    having count(*) > 1
),

timely_requests as (
    select requests.*
    from {{ ref('judgments__int_requests') }} as requests
    left join early_clicks on requests.request_key = early_clicks.request_key
    where requests.shown_at is not null and early_clicks.request_key is null
),

-- A list that is logged again, or turned to its next page, shows that the user is back at it.
lists as (
    select
        session_key,
        shown_at
    from timely_requests
    union all
    select
        session_key,
        last_page_at as shown_at
    from timely_requests
    where last_page_at is not null
    union all
    select distinct
        timely_requests.session_key,
        again.shown_at
    from {{ ref('judgments__int_irregular_impressions') }} as again
    inner join timely_requests on again.request_key = timely_requests.request_key
    where
        again.outcome in ('used', 'duplicate')
        and again.shown_at > timely_requests.shown_at + interval '2' second
)

select
    clicks.session_key,
    clicks.clicked_at as moment,
    2 as kind,
    clicks.doc_key,
    clicks.request_key,
    clicks.page_offset,
    clicks.original_position,
    -- Only a click whose dwell is wanted keeps its position.
    case when clicks.is_used and clicks.dwell_seconds is null then clicks.position end as position,
    repeats.result_key is not null as is_repeated
from {{ ref('judgments__int_placed_clicks') }} as clicks
left join repeats on {{ hash('clicks.request_key, clicks.doc_key') }} = repeats.result_key
where clicks.request_key is not null and clicks.clicked_at is not null
union all
select
    session_key,
    shown_at as moment,
    3 as kind,
    null as doc_key,
    null as request_key,
    null as page_offset,
    null as original_position,
    null as position,
    false as is_repeated
from lists
{% if has_event_feed() %}
union all
select
    session_key,
    moment,
    1 as kind,
    doc_key,
    null as request_key,
    null as page_offset,
    null as original_position,
    null as position,
    false as is_repeated
from {{ ref('judgments__int_returns') }}
{% endif %}
