{{ enabled_with('documents') }}
{{ scratch() }}
-- Each variant with the product that it belongs to. One that is given two parents has none.
select
    doc_id,
    min(parent_id) as parent_id
from {{ ref('judgments__stg_documents') }}
where fault is null and parent_id <> doc_id
group by doc_id
having min(parent_id) = max(parent_id)
