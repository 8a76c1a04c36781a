-- Without a request_id, a success goes to the session's last click on that product.
select
    session_id,
    product_id as doc_id,
    'add_to_cart' as event_type,
    occurred_at
from {{ ref('segment_timeline') }}
where event = 'product_added'
