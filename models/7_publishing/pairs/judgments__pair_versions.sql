{{ ledger(publishes=true) }}
-- depends_on: {{ ref('judgments__versions') }}
with decisions as (
    select * from {{ ref('judgments__pair_decisions') }}
    where outcome = 'published'
),

agreement as (
    select * from {{ ref('judgments__pair_agreement') }}
    where kind = 'all'
),

label_decisions as (
    select * from {{ ref('judgments__decisions') }}
),

builds as (
    select * from {{ ref('judgments__builds') }}
),

published as (
    {{ stored('judgments__pair_versions', {'source': 'text', 'version': 'integer'}) }}
),

-- Run alone, or over pairs that have changed since, this model must not publish.
written as (
    select
        stored_pairs.source,
        count(*) as pairs,
        cast(sum({{ millionths('stored_pairs.weight') }}) as bigint) as weight_millionths
    from {{ ref('judgments__stored_pairs') }} as stored_pairs
    inner join decisions using (source, build_id)
    group by stored_pairs.source
)

select
    decisions.source,
    cast(decisions.next_version as integer) as version,
    decisions.content_hash,
    {{ now_utc() }} as published_at,
    decisions.build_id,
    cast(decisions.label_version as integer) as label_version,
    decisions.status,
    decisions.pairs,
    builds.settings,
    label_decisions.window_start,
    label_decisions.window_end,
    agreement.anchor_set,
    agreement.pairs as compared_pairs,
    agreement.accuracy,
    agreement.position_only_accuracy
from decisions
inner join written
    on
        decisions.source = written.source
        and decisions.pairs = written.pairs
        and decisions.weight_millionths = written.weight_millionths
inner join builds on decisions.build_id = builds.build_id
inner join label_decisions on decisions.source = label_decisions.source
inner join agreement on decisions.source = agreement.source
left join published
    on decisions.source = published.source and decisions.next_version = published.version
where published.version is null
