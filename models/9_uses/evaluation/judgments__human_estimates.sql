{{ config(enabled=has_input('runs')) }}
-- Prediction-powered inference. The derived labels tell whether the run happened to do well or
-- badly on the queries that people graded, and the human mean is corrected for that luck.
{% set depth = setting('metric_depth') %}

with metrics as (
    select * from {{ ref('judgments__query_metrics') }}
),

joined as (
    select
        derived.run_id,
        derived.labels,
        derived.version,
        derived.grades,
        derived.value as derived,
        human.value as human
    from metrics as derived
    left join metrics as human
        on
            derived.run_id = human.run_id
            and derived.query_id = human.query_id
            and human.labels = 'human'
            and human.metric = 'nDCG@{{ depth }}'
    where derived.labels != 'human' and derived.metric = 'JudgedNDCG@{{ depth }}'
),

-- People tend to grade popular queries, which have more labels and so other scores. That is not
-- luck, so a query is compared only with those that have as many labels.
strata as (
    select
        run_id,
        labels,
        grades,
        {{ exact_mean('derived') }} as usual,
        {{ ratio('count(human)', 'count(*)') }} as graded_share
    from joined
    group by run_id, labels, grades
),

samples as (
    select
        joined.*,
        case when joined.human is not null then joined.derived - strata.usual end as luck,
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
        greatest({{ exact_mean('human * human') }} - power({{ exact_mean('human') }}, 2), 0)
            as human_spread,
        {{ exact_mean('luck * luck') }} - power({{ exact_mean('luck') }}, 2)
            as luck_spread,
        {{ exact_mean('human * luck') }} - {{ exact_mean('human') }} * {{ exact_mean('luck') }}
            as joint_spread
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

-- Where people graded every query of a stratum, the labels have nothing to add. A few hopeless
-- queries skew nDCG, so t is raised by its Edgeworth term for a skewness of 2, which is 8.5 / n.
intervals as (
    select
        *,
        human_only - slope * mean_luck as estimate,
        ({{ student_t('human_queries - 2') }} + {{ ratio('8.5', 'human_queries') }}) * sqrt(
            greatest(human_spread - slope * joint_spread, 0) / (human_queries - 2)
            * (1 - graded_share + leverage)
            + human_spread / (human_queries - 1) * graded_share
        ) as half_width,
        ({{ student_t('human_queries - 1') }} + {{ ratio('8.5', 'human_queries') }})
        * sqrt(human_spread / (human_queries - 1)) as human_half_width
    from slopes
)

select
    run_id,
    labels,
    version,
    {{ as_text("'nDCG@%d'" % depth) }} as metric,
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
