{{ ledger(publishes=true) }}
-- depends_on: {{ ref('judgments__stored_pairs') }}
-- depends_on: {{ ref('judgments__versions') }}
-- What each version of pairs was made with. This row is what makes its pairs visible.
with decisions as (
    select * from {{ ref('judgments__int_decisions') }}
)

select
    decisions.source,
    decisions.version,
    decisions.content_hash,
    {{ now_utc() }} as published_at,
    decisions.build_id,
    grades.version as label_version,
    decisions.status,
    decisions.size as pairs,
    builds.settings,
    decisions.window_start,
    decisions.window_end,
    decisions.anchor_set,
    agreement.pairs as compared_pairs,
    agreement.accuracy,
    agreement.position_only_accuracy,
    decisions.aliases
from decisions
inner join {{ ref('judgments__builds') }} as builds using (build_id)
inner join decisions as grades using (source)
inner join {{ ref('judgments__pair_agreement') }} as agreement using (source)
where
    decisions.product = 'pairs' and decisions.outcome = 'published'
    and grades.product = 'grades' and agreement.kind = 'all'
