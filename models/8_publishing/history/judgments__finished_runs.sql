{{ ledger(publishes=true) }}
-- depends_on: {{ ref('judgments__pair_versions') }}
-- What each run decided for each source. It is written last, so its row says that the run ended.
select
    decisions.build_id,
    decisions.source,
    {{ now_utc() }} as finished_at,
    case when decisions.outcome = 'published' then decisions.version end as version,
    decisions.findings,
    decisions.window_start,
    decisions.window_end,
    decisions.requests,
    decisions.impressions,
    decisions.clicks,
    decisions.satisfied_clicks,
    decisions.candidates,
    decisions.size as labels,
    decisions.changed_grades,
    decisions.anchor_set,
    agreement.pairs,
    agreement.queries,
    agreement.exact,
    agreement.within_one,
    agreement.kappa,
    agreement.pairwise_accuracy,
    agreement.mistakes_caught,
    decisions.status,
    decisions.outcome,
    decisions.last_day_requests
from {{ ref('judgments__int_decisions') }} as decisions
inner join {{ ref('judgments__agreement') }} as agreement using (source)
where decisions.product = 'grades' and agreement.labels = 'derived' and agreement.is_gating
