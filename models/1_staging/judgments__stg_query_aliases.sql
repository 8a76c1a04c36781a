-- depends_on: {{ ref('judgments__builds') }}
{{ staged('query_aliases', has_input('query_aliases')) }}
-- One row per alias read, under our names and types. One with no context holds in all.
with logged as (
    {{ read_input(
        'query_aliases',
        'query text, same_as text, context id',
        required=['query', 'same_as']
    ) }}
)

select
    'query_aliases' as input,
    query,
    same_as,
    nullif(context, 'all') as context,
    fault,
    detail
from logged
