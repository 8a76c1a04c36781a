{{ config(materialized='ephemeral', enabled=has_input('runs')) }}
-- The figures that decide each run. Citations go by their preference pairs if those reach more
-- queries than the labels do. A result that no pair and no baseline list has may then be anything,
-- and so widens the bracket by its share of the run.
{% set wanted = setting('gate_labels') %}
with differences as (
    select * from {{ ref('judgments__int_run_differences') }}
),

profiles as (
    select * from {{ ref('judgments__int_run_profiles') }}
),

brackets as (
    select
        run_id,
        min(worst_case) as worst_case,
        max(best_case) as best_case,
        min(low) as low,
        max(high) as high,
        max(case when curve = 'used' then {{ bracket_verdict() }} end) as verdict_if_curve_holds
    from {{ ref('judgments__int_brackets') }}
    group by run_id
),

candidates as (
    select
        differences.run_id,
        differences.labels,
        differences.metric,
        differences.queries,
        differences.is_judged_enough,
        profiles.unjudged_results,
        brackets.worst_case,
        brackets.best_case,
        brackets.low,
        brackets.high,
        brackets.verdict_if_curve_holds,
        (
            select count(*) > 0 from {{ ref('judgments__int_gate_labels') }} as gate_labels
            where gate_labels.source = 'clicks' and gate_labels.version is not null
        ) as has_clicks
    from differences
    inner join profiles on differences.run_id = profiles.run_id
    left join brackets on differences.run_id = brackets.run_id
    where differences.metric like 'FilledNDCG@%'
    union all
    select
        differences.run_id,
        differences.labels,
        differences.metric,
        differences.queries,
        differences.is_judged_enough,
        profiles.strangers as unjudged_results,
        differences.difference - profiles.strange_share as worst_case,
        differences.difference + profiles.strange_share as best_case,
        differences.difference_low - profiles.strange_share as low,
        differences.difference_high + profiles.strange_share as high,
        null as verdict_if_curve_holds,
        false as has_clicks
    from differences
    inner join profiles on differences.run_id = profiles.run_id
    where
        differences.labels = 'citations' and differences.metric = 'PairwiseAccuracy'
        and {{ (wanted in ['auto', 'citations']) | lower }}
),

ranked as (
    select
        *,
        row_number() over (partition by run_id order by has_clicks desc, queries desc, metric asc)
            as preference
    from candidates
)

select * from ranked
where preference = 1
