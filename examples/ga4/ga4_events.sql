-- Without a request_id, a success goes to the session's last click on that item.
select
    timeline.session_id,
    listed.item.item_id as doc_id,
    timeline.event_name as event_type,
    timeline.event_timestamp as occurred_at
from {{ ref('ga4_timeline') }} as timeline
cross join unnest(timeline.items) as listed (item)
where timeline.event_name in ('add_to_cart', 'purchase')
