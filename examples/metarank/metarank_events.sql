-- Successes, and every other action, so that the audit counts it.
select
    request_id,
    session_id,
    doc_id,
    event_type,
    occurred_at
from {{ ref('metarank_actions') }}
where feed = 'events'
