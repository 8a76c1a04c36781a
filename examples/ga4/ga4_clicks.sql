select
    request_id,
    doc_id,
    event_timestamp as clicked_at
from {{ ref('ga4_timeline') }}
where feed = 'clicks'
