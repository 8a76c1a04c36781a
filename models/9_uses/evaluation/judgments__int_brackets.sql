{{ enabled_with('runs') }}
-- One row per run, with what the gate needs to know beside the metrics. The bracket is the range of
-- its lead in nDCG over the baseline: from `worst_case` to `best_case` as the unjudged results and
-- the curve vary, and from `low` to `high` once chance is allowed for too (one-sided 95%).
with results as (
    select * from {{ ref('judgments__int_compared_results') }}
),

by_query as (
    select
        run_id,
        curve,
        {{ exact_sum('weight * worst_gain') }} as worst,
        {{ exact_sum('weight * best_gain') }} as best
    from results
    group by run_id, curve, query_id
),

-- A model's calibration errs alike for all results of one gain, so their errors add up.
by_gain as (
    select
        run_id,
        curve,
        {{ exact_sum('weight * gain_se') }} as error
    from results
    where origin = 'model'
    group by run_id, curve, gain
),

calibration as (
    select
        run_id,
        curve,
        {{ exact_sum('error * error') }} as squared_error
    from by_gain
    group by run_id, curve
),

by_curve as (
    select
        {% for side, bound, sign in [('worst', 'low', '-'), ('best', 'high', '+')] %}
        {{ exact_mean(side) }} as {{ side }}_case,
        {{ exact_mean(side) }} {{ sign }} {{ one_sided_t('count(*) - 1') }} * sqrt(
            {{ variance_of_mean(side) }}
            + coalesce(max(calibration.squared_error), 0) / power(count(*), 2)
        ) as {{ bound }},
        {% endfor %}
        run_id,
        curve
    from by_query
    left join calibration using (run_id, curve)
    group by run_id, curve
),

brackets as (
    select
        run_id,
        min(worst_case) as worst_case,
        max(best_case) as best_case,
        min(low) as low,
        max(high) as high,
        max(case when curve = 'used' then {{ bracket_verdict() }} end) as verdict_if_curve_holds
    from by_curve
    group by run_id
),

-- Only the results that the run moved, added or dropped bear on its lead.
origins as (
    select
        run_id,
        count(*) - count(origin) as unjudged,
        {{ count_where("origin = 'model'") }} as modelled
    from results
    where curve = 'used' and own_rank is distinct from baseline_rank
    group by run_id
),

-- A model's labels flatter a run that orders results as the model does.
likeness as (
    select
        run_id,
        count(*) >= 20
        and 10 * {{ count_where('above.model_score > below.model_score') }} >= 9 * count(*)
            as follows_model
    from results as above
    inner join results as below using (run_id, curve, query_id)
    where
        curve = 'used' and above.own_rank < below.own_rank
        and above.model_score <> below.model_score
    group by run_id
),

lists as (
    select * from {{ ref('judgments__int_rankings') }}
    where is_labelled and position <= {{ setting('metric_depth') }}
),

-- Where preference pairs decide, a result is unjudged if no pair and no baseline list has it.
known_documents as (
    {{ paired_documents() }}
    union
    select
        query_id,
        doc_id
    from lists
    where run_id = {{ baseline_run() }}
),

sizes as (
    select
        run_id,
        count(lists.position) as results,
        count(lists.position) - count(known_documents.doc_id) as unpaired_results
    from ({{ scored_runs() }}) as runs
    left join lists using (run_id)
    left join known_documents using (query_id, doc_id)
    group by run_id
)

select
    *,
    max(case when run_id = {{ baseline_run() }} then sizes.results end) over () as baseline_results,
    coalesce({{ ratio('sizes.unpaired_results', 'sizes.results') }}, 0) as unpaired_share,
    coalesce(origins.unjudged, 0) as unjudged_results,
    coalesce(origins.modelled, 0) as model_results,
    coalesce(likeness.follows_model and origins.modelled > 0, false) as is_like_model
from sizes
left join brackets using (run_id)
left join origins using (run_id)
left join likeness using (run_id)
