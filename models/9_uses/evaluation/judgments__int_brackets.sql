{{ config(materialized='ephemeral', enabled=has_input('runs')) }}
-- Each run's lead over the baseline in its worst and its best case, under each curve, with bounds
-- at one-sided 95%. They allow for chance in the queries, and for the error of a model's
-- calibration, which all results with the same gain share.
with results as (
    select * from {{ ref('judgments__int_compared_results') }}
    where run_id <> {{ baseline_run() }}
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

means as (
    select
        run_id,
        curve,
        count(*) as queries,
        {{ exact_mean('worst') }} as worst_case,
        {{ exact_mean('best') }} as best_case,
        {{ variance_of_mean('worst') }} as worst_variance,
        {{ variance_of_mean('best') }} as best_variance
    from by_query
    group by run_id, curve
),

calibration as (
    select
        run_id,
        curve,
        {{ exact_sum('error * error') }} as squared_error
    from (
        select
            run_id,
            curve,
            {{ exact_sum('weight * gain_se') }} as error
        from results
        where origin = 'model'
        group by run_id, curve, gain
    ) as by_gain
    group by run_id, curve
),

spread as (
    select
        means.*,
        {{ one_sided_t('means.queries - 1') }} as t,
        coalesce(calibration.squared_error, 0) / power(means.queries, 2) as calibration_variance
    from means
    left join calibration on means.run_id = calibration.run_id and means.curve = calibration.curve
)

select
    run_id,
    curve,
    worst_case,
    best_case,
    worst_case - t * sqrt(worst_variance + calibration_variance) as low,
    best_case + t * sqrt(best_variance + calibration_variance) as high
from spread
