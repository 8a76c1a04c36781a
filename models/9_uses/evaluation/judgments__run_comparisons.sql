{{ config(enabled=has_input('runs')) }}
-- Each run against the baseline, with the release gate's verdict on the row that decides.
{% set depth, wanted = setting('metric_depth'), quoted(setting('gate_labels')) %}
{% set tolerance, margin = setting('gate_tolerance'), setting('gate_margin') %}

with differences as (
    select * from {{ ref('judgments__int_run_differences') }}
),

-- Clicks decide, else citations, else people. Citations go by grades or by pairs, whichever reach
-- more queries.
candidates as (
    select
        *,
        replace(metric, 'JudgedNDCG', 'JudgedOrder') as lenient_metric,
        row_number() over (
            partition by run_id order by labels = 'human' asc, labels desc, queries desc, metric asc
        ) as preference
    from differences
    where
        {{ wanted }} in ('auto', labels)
        and (
            metric = 'JudgedNDCG@{{ depth }}'
            or (labels = 'citations' and metric = 'PairwiseAccuracy')
        )
),

-- The live ranker chose what got labels, so JudgedNDCG leans toward it. A small loss counts only
-- when JudgedOrder, which leans the other way, shows it too.
decisions as (
    select
        gate.run_id,
        gate.labels,
        gate.metric,
        case
            when gate.queries < 5 then 'too_few_queries'
            when gate.is_judged_enough and gate.difference_high < -{{ [margin, tolerance] | max }}
                then 'worse'
            when
                lenient.is_judged_enough and lenient.difference_high < 0
                and greatest(gate.difference, lenient.difference) < -{{ tolerance }}
                then 'worse'
            when not gate.is_judged_enough then 'too_little_judged'
            when gate.difference_low < -{{ margin }} then 'large_loss_possible'
            when gate.difference_low > 0 then 'better'
            else 'no_clear_loss'
        end as reason
    from candidates as gate
    inner join differences as lenient
        on
            gate.run_id = lenient.run_id
            and gate.labels = lenient.labels
            and gate.lenient_metric = lenient.metric
    where gate.preference = 1
)

select
    differences.run_id,
    differences.baseline_run_id,
    differences.labels,
    differences.version,
    differences.metric,
    differences.queries,
    differences.value,
    differences.baseline_value,
    differences.difference,
    differences.difference_low,
    differences.difference_high,
    differences.coverage,
    differences.baseline_coverage,
    case
        when decisions.reason = 'worse' then 'regression'
        when decisions.reason in ('better', 'no_clear_loss') then 'pass'
        when decisions.reason is not null then 'inconclusive'
    end as verdict,
    decisions.reason
from differences
left join decisions using (run_id, labels, metric)
