{{ view() }}
-- One row per source, query and document, with this run's grade or the reason that it has none.
-- The grade is the pair's share of its query's best score, cut at judgments__grade_cutoffs. Where a
-- fit to human grades is in use, it is that fit's blend of signals, cut at the fit's own cut-offs.
-- Pairs with enough evidence come from a small table, and the long tail from judgments__int_scores.
-- So a query that asks for `grade is not null` never reads the tail.
{% set columns -%}
    source, query_id, context, query, query_type, doc_id, impressions, clicks, satisfied_clicks,
    successes, pair_users as users, mean_position, ctr, weighted_clicks, examinations, evidence,
    relevance, relevance_low, relevance_high, trusted_clicks, success, sdbn, known_clicks, bounces,
    imputed_satisfied, estimated_satisfied, sole_clicks, score as uncalibrated_score
{%- endset %}
{% set fit = '(%s)' % used_calibration() %}
with supported as (
    select
        signals.*,
        fit.source is not null as is_calibrated,
        fit.cutoff_1,
        fit.cutoff_2,
        fit.cutoff_3,
        case when signals.withheld_reason is null then {{ blend('signals', 'fit') }} end
            as calibrated_score
    from {{ ref_in_view('judgments__int_support') }} as signals
    left join {{ fit }} as fit using (source)
)

select
    {{ columns }},
    case when is_calibrated then calibrated_score else score end as score,
    case when withheld_reason is null then share_of_best end as share_of_best,
    case
        when withheld_reason is not null then null
        when is_calibrated then {{ fitted_grade('calibrated_score') }}
        else {{ grade_of('share_of_best') }}
    end as grade,
    withheld_reason
from supported
union all
select
    {{ columns }},
    case when source not in (select fit.source from {{ fit }} as fit) then score end as score,
    null as share_of_best,
    null as grade,
    'too_little_evidence' as withheld_reason
from {{ ref_in_view('judgments__int_scores') }}
where evidence < {{ setting('min_evidence') }} or is_asked_once
