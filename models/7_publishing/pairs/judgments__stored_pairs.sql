{{ ledger(publishes=true) }}
-- As with labels, the rows come first and their version after. No query text is stored here.
with pairs as (
    select * from {{ ref('judgments__weighted_pairs') }}
),

written as (
    {{ stored('judgments__stored_pairs', {'source': 'text', 'build_id': 'bigint'}) }}
),

to_write as (
    select decisions.* from {{ ref('judgments__pair_decisions') }} as decisions
    where
        decisions.outcome = 'published'
        and not exists (
            select 1 from written
            where written.source = decisions.source and written.build_id = decisions.build_id
        )
)

select
    to_write.build_id,
    pairs.source,
    pairs.kind,
    pairs.query_id,
    pairs.preferred_doc_id,
    pairs.other_doc_id,
    pairs.weight,
    pairs.{{ population_columns() | join(', pairs.') }}
from pairs
inner join to_write on pairs.source = to_write.source
