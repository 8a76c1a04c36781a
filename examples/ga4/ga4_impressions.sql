-- item_list_index stays text. The package reads it, whether it starts at 0 or 1, and sets
-- `(not set)` aside as missing_position.
select
    timeline.request_id,
    timeline.query,
    listed.item.item_id as doc_id,
    listed.item.item_list_index as position,
    timeline.event_timestamp as shown_at,
    timeline.session_id,
    timeline.user_id,
    timeline.device
from {{ ref('ga4_timeline') }} as timeline
cross join unnest(timeline.items) as listed (item)
where timeline.event_name = 'view_item_list' and timeline.request_id is not null
