select
    request_id,
    product_id as doc_id,
    occurred_at as clicked_at
from {{ ref('segment_timeline') }}
where feed = 'clicks'
