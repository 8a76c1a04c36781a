-- depends_on: {{ ref('judgments__builds') }}
{{ staged('documents', has_input('documents')) }}
-- One row per document read, under our names and types.
with logged as (
    {{ read_input(
        'documents',
        'doc_id id, context id, parent_id id, title long_text, text long_text, url id,
        in_stock boolean',
        required=['doc_id']
    ) }}
)

select
    'documents' as input,
    *
from logged
