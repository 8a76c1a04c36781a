{{ config(materialized='ephemeral') }}
-- Dwell ends at the session's next search activity: a return, a click on another result or another
-- search. A return ends it at the very instant of the click; the others only when strictly later.
{% set hash = dialect().fast_hash %}
{% set any_document = -1 %}
with clicks as (
    select * from {{ ref('judgments__clicks') }}
),

requests as (
    select * from {{ ref('judgments__requests') }}
),

events as (
    select * from {{ ref('judgments__events') }}
),

-- Two clocks can put a click before its own search, which must not then end its dwell.
early_clicks as (
    select distinct request_key from clicks
    where clicked_at < shown_at
),

activities as (
    select
        session_key,
        clicked_at as moment,
        {{ hash('request_key, doc_id') }} as clicked,
        cast(null as bigint) as returned_from
    from clicks
    where request_key is not null
    union all
    select
        requests.session_key,
        requests.shown_at as moment,
        null as clicked,
        null as returned_from
    from requests
    left join early_clicks on requests.request_key = early_clicks.request_key
    where early_clicks.request_key is null
    union all
    select
        coalesce(requests.session_key, events.session_key) as session_key,
        events.occurred_at as moment,
        null as clicked,
        case when events.doc_id is null then {{ any_document }} else {{ hash('events.doc_id') }} end
            as returned_from
    from events
    left join requests on {{ hash('events.request_id') }} = requests.request_id_key
    where events.kind = 'return'
),

moments as (
    select
        session_key,
        moment,
        case when min(clicked) = max(clicked) then min(clicked) end as only_clicked,
        count(clicked) = count(*) as is_clicks_only,
        min(returned_from) as returned_from,
        max(returned_from) as also_returned_from
    from activities
    where moment is not null
    group by session_key, moment
),

-- A second click on the same result ends nothing.
marked as (
    select
        *,
        is_clicks_only and only_clicked = lag(case when returned_from is null then only_clicked end)
            over (partition by session_key order by moment) as is_repeat
    from moments
),

steps as (
    select
        session_key,
        moment,
        returned_from,
        also_returned_from,
        lead(moment) over (partition by session_key order by moment) as next_moment
    from marked
    where not coalesce(is_repeat, false)
)

select
    clicks.request_key,
    clicks.doc_id,
    clicks.page_offset,
    clicks.position,
    clicks.original_position,
    clicks.clicked_at is not null as has_time,
    case
        when clicks.dwell_seconds is not null then clicks.dwell_seconds
        -- A repeated click's time already counts for the first.
        when steps.moment is null and clicks.clicked_at is not null then 0
        when
            steps.returned_from = {{ any_document }}
            or {{ hash('clicks.doc_id') }} in (steps.returned_from, steps.also_returned_from)
            then 0
        else {{ as_double(
            dialect().epoch_micros('steps.next_moment') ~ ' - ' ~ dialect().epoch_micros('steps.moment')
        ) }} / 1000000
    end as dwell_seconds
from clicks
left join steps on clicks.session_key = steps.session_key and clicks.clicked_at = steps.moment
where clicks.outcome = 'used'
