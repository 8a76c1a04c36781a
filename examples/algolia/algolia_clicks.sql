select
    request_id,
    doc_id,
    occurred_at as clicked_at
from {{ ref('algolia_actions') }}
where is_search_click
