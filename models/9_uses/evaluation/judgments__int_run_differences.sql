{{ config(enabled=has_input('runs')) }}
-- Each run's mean difference from the baseline, paired by query, with its interval.
with metrics as (
    select * from {{ ref('judgments__query_metrics') }}
),

moments as (
    select
        challenger.run_id,
        incumbent.run_id as baseline_run_id,
        challenger.labels,
        challenger.version,
        challenger.metric,
        count(*) as queries,
        {{ exact_mean('challenger.value') }} as value,
        {{ exact_mean('incumbent.value') }} as baseline_value,
        {{ exact_mean('challenger.value - incumbent.value') }} as difference,
        {{ exact_mean('power(challenger.value - incumbent.value, 2)') }} as mean_square,
        coalesce({{ exact_mean('challenger.coverage') }}, 0) as coverage,
        coalesce({{ exact_mean('incumbent.coverage') }}, 0) as baseline_coverage
    from metrics as challenger
    inner join metrics as incumbent
        on
            challenger.labels = incumbent.labels
            and challenger.metric = incumbent.metric
            and challenger.query_id = incumbent.query_id
    where
        incumbent.run_id = {{ baseline_run() }}
        and challenger.run_id != {{ baseline_run() }}
        -- Queries that neither was run on would water a loss down.
        and challenger.results + incumbent.results > 0
    group by
        challenger.run_id, incumbent.run_id, challenger.labels, challenger.version,
        challenger.metric
),

intervals as (
    select
        *,
        {{ student_t('queries - 1') }}
        * sqrt({{ ratio('greatest(mean_square - difference * difference, 0)', 'queries - 1') }})
            as half_width
    from moments
)

select
    *,
    difference - half_width as difference_low,
    difference + half_width as difference_high,
    least(coverage, baseline_coverage) >= {{ setting('gate_min_judged') }} as is_judged_enough
from intervals
