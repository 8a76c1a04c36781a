-- item_list_index stays text. The package reads it, whether it starts at 0 or 1, and sets
-- `(not set)` aside as missing_position.
select
    request_id,
    query,
    doc_id,
    position,
    event_timestamp as shown_at,
    session_id,
    user_id,
    device
from {{ ref('ga4_timeline') }}
where feed = 'impressions'
