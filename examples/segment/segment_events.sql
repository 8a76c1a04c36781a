-- Without a request_id, a success goes to the session's last click on that product. Other lists
-- and their clicks are here so that the audit counts them.
select
    session_id,
    product_id as doc_id,
    case when event = 'product_added' then 'add_to_cart' else event end as event_type,
    occurred_at
from {{ ref('segment_timeline') }}
where feed = 'events'
