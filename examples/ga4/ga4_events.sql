-- Without a request_id, a success goes to the session's last click on that item. Other lists and
-- their clicks are here so that the audit counts them.
select
    session_id,
    doc_id,
    event_name as event_type,
    event_timestamp as occurred_at
from {{ ref('ga4_timeline') }}
where feed = 'events'
