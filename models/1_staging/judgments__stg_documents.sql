-- depends_on: {{ ref('judgments__builds') }}
{{ staged('documents', has_input('documents')) }}
-- One row per document read, under our names and types.
{% set columns = {
    'doc_id': 'id', 'context': 'id', 'parent_id': 'id', 'title': 'prose', 'text': 'prose',
    'url': 'id',
} %}

with logged as (
    {{ read_input('documents', columns, required=['doc_id']) }}
)

select
    'documents' as input,
    doc_id,
    context,
    parent_id,
    title,
    text,
    url,
    fault,
    detail
from logged
