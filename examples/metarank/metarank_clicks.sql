select
    request_id,
    doc_id,
    occurred_at as clicked_at
from {{ ref('metarank_actions') }}
where feed = 'clicks'
