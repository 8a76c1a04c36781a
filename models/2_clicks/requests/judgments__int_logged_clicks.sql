{{ config(materialized='ephemeral', enabled=has_click_feed()) }}
-- Each click that this run reads, with its day and a key that identical rows share.
{% set per_second = {'milliseconds': 1000, 'microseconds': 1000000}.get(setting('dwell_unit'), 1) %}
{% set day = day_of('coalesce(clicks.clicked_at, request_times.shown_at)') %}
with request_times as (
    select * from {{ ref('judgments__int_request_times') }}
),

overused_ids as (
    select * from {{ ref('judgments__int_overused_ids') }}
)

select
    clicks.input,
    clicks.is_record,
    clicks.request_id,
    clicks.doc_id,
    clicks.clicked_at,
    clicks.dwell_seconds / {{ per_second }} as dwell_seconds,
    clicks.fault,
    clicks.detail,
    {{ day }} as day,
    overused_ids.day is not null as is_id_overused,
    {{ dialect().fast_hash('clicks.request_id, clicks.doc_id, clicks.clicked_at,
        clicks.dwell_seconds, clicks.fault, clicks.detail, clicks.is_record, clicks.input') }}
        as click_key
from {{ ref('judgments__stg_clicks') }} as clicks
left join request_times on clicks.request_id = request_times.request_id
left join overused_ids
    on
        {{ dialect().fast_hash('clicks.request_id') }} = overused_ids.request_id_key
        and {{ day }} = overused_ids.day
where {{ is_read('clicks.clicked_at', 'request_times.shown_at') }}
