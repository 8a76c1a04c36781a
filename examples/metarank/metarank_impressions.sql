select
    request_id,
    query,
    shown,
    occurred_at as shown_at,
    session_id,
    user_id
from {{ ref('metarank_actions') }}
where feed = 'impressions'
