{{ ledger(publishes=true) }}
-- As with labels, the rows come first and their version after. No query text is stored here.
select
    decisions.build_id,
    pairs.source,
    pairs.kind,
    pairs.query_id,
    pairs.preferred_doc_id,
    pairs.other_doc_id,
    pairs.weight,
    pairs.model,
    pairs.prompt_template,
    pairs.chunking_version
from {{ ref('judgments__pairs') }} as pairs
inner join {{ ref('judgments__int_decisions') }} as decisions using (source)
where decisions.product = 'pairs' and decisions.outcome = 'published'
