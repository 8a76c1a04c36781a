{{ enabled_with('runs') }}
-- The nDCG that people would give each run on all queries, though they graded only some
-- (prediction-powered inference). Click or citation labels cover them all, and so show the run's
-- `luck`: how much better than usual it happened to do on the graded ones. The human mean is
-- corrected for that by a regression.
{% set depth = setting('metric_depth') %}
with human_scores as (
    select
        run_id,
        query_id,
        value as human
    from {{ ref('judgments__query_metrics') }}
    where labels = 'human' and metric = 'nDCG@{{ depth }}'
),

joined as (
    select * from {{ ref('judgments__query_metrics') }} as derived
    left join human_scores using (run_id, query_id)
    where derived.labels != 'human' and derived.metric = 'JudgedNDCG@{{ depth }}'
),

-- People tend to grade popular queries, which have more labels and so score differently. That is
-- not luck, so a query is compared only with its stratum: the queries with as many labels.
strata as (
    select
        run_id,
        labels,
        grades,
        {{ exact_mean('value') }} as usual,
        {{ ratio('count(human)', 'count(*)') }} as graded_share
    from joined
    group by run_id, labels, grades
),

samples as (
    select
        joined.*,
        case when joined.human is not null then joined.value - strata.usual end as luck,
        case when joined.human is not null then strata.graded_share end as graded_share
    from joined
    inner join strata using (run_id, labels, grades)
),

moments as (
    select
        run_id,
        labels,
        version,
        count(*) as queries,
        count(human) as human_queries,
        {{ exact_mean('human') }} as human_only,
        {{ exact_mean('luck') }} as mean_luck,
        {{ exact_mean('graded_share') }} as graded_share,
        greatest({{ exact_covariance('human', 'human') }}, 0) as human_spread,
        {{ exact_covariance('luck', 'luck') }} as luck_spread,
        {{ exact_covariance('human', 'luck') }} as joint_spread
    from samples
    group by run_id, labels, version
    having count(human) >= 10
),

slopes as (
    select
        *,
        case when luck_spread > 1e-9 then joint_spread / luck_spread else 0 end as slope,
        case when luck_spread > 1e-9 then power(mean_luck, 2) / luck_spread else 0 end as leverage
    from moments
),

-- The correction narrows the interval only for the share of queries that people did not grade.
-- A few hopeless queries skew nDCG, which makes Student's t too small. So it is raised by 8.5 / n,
-- the Edgeworth term for a skewness of 2.
intervals as (
    select
        *,
        human_only - slope * mean_luck as estimate,
        ({{ student_t('human_queries - 2') }} + 8.5e0 / human_queries) * sqrt(
            greatest(human_spread - slope * joint_spread, 0) / (human_queries - 2)
            * (1 - graded_share + leverage)
            + human_spread / (human_queries - 1) * graded_share
        ) as half_width,
        ({{ student_t('human_queries - 1') }} + 8.5e0 / human_queries)
        * sqrt(human_spread / (human_queries - 1)) as human_half_width
    from slopes
)

select
    run_id,
    labels,
    version,
    'nDCG@{{ depth }}' as metric,
    queries,
    human_queries,
    greatest(least(estimate, 1), 0) as estimate,
    greatest(least(estimate - half_width, 1), 0) as estimate_low,
    greatest(least(estimate + half_width, 1), 0) as estimate_high,
    human_only,
    greatest(human_only - human_half_width, 0) as human_only_low,
    least(human_only + human_half_width, 1) as human_only_high,
    1 - {{ ratio('half_width', 'human_half_width') }} as narrower_by
from intervals
