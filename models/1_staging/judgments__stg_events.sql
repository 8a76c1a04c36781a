-- depends_on: {{ ref('judgments__builds') }}
{{ config(materialized=input_materialization('events')) }}

{% set columns = {
    'request_id': 'id', 'session_id': 'id', 'doc_id': 'id', 'event_type': 'id',
    'occurred_at': 'time',
} %}

with logged as (
    {{ read_input('events', columns, required=[['request_id', 'session_id'], 'event_type']) }}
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
