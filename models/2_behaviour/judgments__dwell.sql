{{ config(materialized='ephemeral') }}
-- Dwell ends at the session's next search activity: a return, a click on another result or another
-- search. A return ends it at the very instant of the click; the others only when strictly later.
{% set micros = dialect().epoch_micros %}
{% set never = "cast('9999-01-01' as timestamp)" %}
with activities as (
    select * from {{ ref('judgments__activities') }}
),

steps as (
    select
        *,
        coalesce(lead(moment) over in_order, {{ never }}) as next_moment,
        -- A second click on the same result ends nothing, unless either shares its instant with
        -- another click.
        (lead(clicked) over in_order) = clicked
        and coalesce((lead(moment, 2) over in_order) > (lead(moment) over in_order), true)
        and ((lag(clicked) over in_order) is null or (lag(moment) over in_order) < moment)
            as is_repeated
    from activities
    window in_order as (partition by session_key order by moment, clicked nulls first)
),

ended as (
    select
        *,
        {% for end in ['min', 'max'] %}
        {{ end }}(case when clicked is null then doc_key end) over (
            partition by session_key order by moment desc range between current row and current row
        ) as {{ end }}_returned_from,
        {% endfor %}
        min(case when next_moment > moment and is_repeated is not true then next_moment end)
            over (partition by session_key order by moment desc) as ended_at
    from steps
    where clicked is not null or next_moment = moment
),

measured as (
    select
        clicked,
        moment,
        case
            -- A return that names no document has the key -1.
            when min_returned_from = -1 or doc_key in (min_returned_from, max_returned_from) then 0
            when ended_at < {{ never }}
                then {{ as_double(micros('ended_at') ~ ' - ' ~ micros('moment')) }} / 1000000
        end as dwell_seconds
    from ended
    where clicked is not null
)

select
    clicks.request_key,
    clicks.doc_id,
    clicks.page_offset,
    clicks.position,
    clicks.original_position,
    clicks.clicked_at is not null as has_time,
    coalesce(clicks.dwell_seconds, measured.dwell_seconds) as dwell_seconds
from {{ ref('judgments__clicks') }} as clicks
left join measured
    on
        {{ dialect().fast_hash('clicks.request_key, clicks.doc_id') }} = measured.clicked
        and clicks.clicked_at = measured.moment
where clicks.outcome = 'used'
