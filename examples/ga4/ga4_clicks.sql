select
    timeline.request_id,
    listed.item.item_id as doc_id,
    timeline.event_timestamp as clicked_at
from {{ ref('ga4_timeline') }} as timeline
cross join unnest(timeline.items) as listed (item)
where timeline.event_name = 'select_item' and timeline.request_id is not null
