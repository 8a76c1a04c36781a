select
    request_id,
    product_id as doc_id,
    occurred_at as clicked_at
from {{ ref('segment_timeline') }}
where event = 'product_clicked' and request_id is not null
