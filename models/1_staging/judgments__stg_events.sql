-- depends_on: {{ ref('judgments__builds') }}
{{ staged('events', has_event_feed()) }}
-- One row per later action read, such as a return to the list or a purchase.
with logged as (
    {{ read_input(
        'events',
        'request_id id, session_id id, doc_id id, event_type id, occurred_at time',
        required=['request_id or session_id', 'event_type']
    ) }}
)

select
    'events' as input,
    request_id,
    session_id,
    doc_id,
    lower(trim(event_type)) as event_type,
    occurred_at,
    true as is_record,
    fault,
    detail
from logged

{% if has_input('ubi') %}
union all

select
    'ubi' as input,
    query_id as request_id,
    session_id,
    doc_id,
    action_name as event_type,
    logged_at as occurred_at,
    true as is_record,
    fault,
    detail
from {{ ref('judgments__stg_ubi_records') }}
where record_type = 'event'
{% endif %}
