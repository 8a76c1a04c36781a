-- depends_on: {{ ref('judgments__builds') }}
{{ staged('model_scores', has_input('model_scores'), is_cheap=false) }}
-- One row per model score read, under our names and types.
with logged as (
    {{ read_input(
        'model_scores',
        'query text, query_hash hash, context id, doc_id id, score number, model id',
        required=['query or query_hash', 'doc_id', 'score']
    ) }}
)

select
    'model_scores' as input,
    coalesce(query, query_hash) as query,
    coalesce(context, 'all') as context,
    doc_id,
    score,
    coalesce(model, 'unnamed') as model,
    fault,
    detail
from logged
