{{ config(materialized='ephemeral') }}
with request_times as (
    select * from {{ ref('judgments__request_times') }}
)

select
    clicks.*,
    {{ day_of('coalesce(clicks.clicked_at, request_times.shown_at)') }} as day,
    {{ dialect().fast_hash('clicks.request_id, clicks.doc_id, clicks.clicked_at,
        clicks.dwell_seconds, clicks.fault, clicks.detail, clicks.is_record, clicks.input') }}
        as click_key
from {{ ref('judgments__stg_clicks') }} as clicks
left join request_times on clicks.request_id = request_times.request_id
where {{ is_read('clicks.clicked_at', 'request_times.shown_at') }}
