{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- The requests in which two or more positions each hold several documents, as when a page has two
-- lists that both count from 1. Where their results really stood is unknown.
with suspects as (
    select request_key from {{ ref('judgments__int_logged_requests') }}
    where may_share_positions and not {{ setting('keep_shared_positions') | lower }}
),

shared_positions as (
    select suspects.request_key
    from {{ ref('judgments__stg_impressions') }} as impressions
    inner join suspects on {{ request_key('impressions') }} = suspects.request_key
    where impressions.fault is null and {{ is_read('impressions.shown_at') }}
    group by suspects.request_key, impressions.page_offset, impressions.position
    having min(impressions.doc_id) <> max(impressions.doc_id)
)

select request_key
from shared_positions
group by request_key
having count(*) >= 2
