{{ config(materialized='ephemeral') }}
-- Dwell ends at the session's next search activity: a return, a click on another result or another
-- search. A return ends it at the very instant of the click; the others only when strictly later.
{% set micros = dialect().epoch_micros %}
{% set click_columns = ['request_key', 'doc_id', 'page_offset', 'position', 'original_position'] %}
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

searches_and_returns as (
    select
        requests.session_key,
        requests.shown_at as happened_at,
        cast(null as bigint) as returned_from
    from requests
    left join early_clicks on requests.request_key = early_clicks.request_key
    where requests.shown_at is not null and early_clicks.request_key is null
    union all
    select
        coalesce(requests.session_key, events.session_key) as session_key,
        events.occurred_at as happened_at,
        case when events.doc_id is null then -1 else {{ dialect().fast_hash('events.doc_id') }} end
            as returned_from
    from events
    left join requests on {{ dialect().fast_hash('events.request_id') }} = requests.request_id_key
    where events.kind = 'return'
),

timeline as (
    select
        session_key,
        {{ micros('clicked_at') }} as moment,
        -- A second click on the same result ends nothing.
        coalesce(
            lag({{ dialect().fast_hash('request_key, doc_id') }}) over (
                partition by session_key order by clicked_at nulls first, position, query_id, doc_id
            ) <> {{ dialect().fast_hash('request_key, doc_id') }},
            true
        ) as ends_dwell,
        cast(null as bigint) as returned_from,
        outcome = 'used' as is_used_click,
        dwell_seconds,
        {{ click_columns | join(', ') }}
    from clicks
    where request_key is not null
    union all
    select
        session_key,
        {{ micros('happened_at') }} as moment,
        true as ends_dwell,
        returned_from,
        false as is_used_click,
        null as dwell_seconds,
        null as {{ click_columns | join(', null as ') }}
    from searches_and_returns
),

-- Newest first, so that each frame only grows: a long session stays linear on every warehouse.
followed as (
    select
        *,
        min(case when ends_dwell then moment end) over (
            partition by session_key order by moment desc nulls last
            range between unbounded preceding and 1 preceding
        ) as next_moment,
        {% for extreme in ['min', 'max'] %}
        {{ extreme }}(returned_from) over (
            partition by session_key order by moment desc nulls last
            range between current row and current row
        ) as {{ extreme }}_returned_from{{ ',' if not loop.last }}
        {% endfor %}
    from timeline
)

select
    {{ click_columns | join(', ') }},
    moment is not null as has_time,
    case
        when dwell_seconds is not null then dwell_seconds
        when
            min_returned_from = -1
            or {{ dialect().fast_hash('doc_id') }} in (min_returned_from, max_returned_from)
            then 0
        else {{ as_double('next_moment - moment') }} / 1000000
    end as dwell_seconds
from followed
where is_used_click
