{{ config(materialized='ephemeral', enabled=has_input('runs')) }}
-- What the baseline's judged results are usually worth at each rank, under each curve. A rank with
-- few of them leans on the others, with the weight of five. Where a model is in use, `hope` is how
-- much of that a result that it did not score may be worth, going by the baseline's own such ones.
{% set depth = setting('metric_depth') %}
with labels as (
    select * from {{ ref('judgments__int_gate_labels') }}
),

judged as (
    select
        labels.*,
        rankings.position
    from {{ ref('judgments__int_rankings') }} as rankings
    inner join labels using (query_id, doc_id)
    where rankings.run_id = {{ baseline_run() }} and rankings.position <= {{ depth }}
),

overall as (
    select
        curves.curve,
        curves.has_model,
        coalesce({{ exact_mean('judged.gain') }}, min(curves.gain)) as gain,
        count(case when judged.model_score is null then judged.gain end) as unscored,
        {{ exact_sum('case when judged.model_score is null then judged.gain end') }}
            as unscored_gains
    from (
        select
            curve,
            count(model_score) > 0 as has_model,
            {{ exact_mean('gain') }} as gain
        from labels
        group by curve
    ) as curves
    left join judged on curves.curve = judged.curve
    group by curves.curve, curves.has_model
),

ranks as (
    select distinct position from {{ ref('judgments__int_rankings') }}
    where position <= {{ depth }}
)

select
    overall.curve,
    ranks.position,
    (coalesce({{ exact_sum('judged.gain') }}, 0) + 5 * overall.gain) / (count(judged.gain) + 5)
        as usual,
    -- A rank with few labels may be worth nothing, and none is worth less than its labels say.
    coalesce({{ exact_sum('judged.gain') }}, 0) / (count(judged.gain) + 5) as usual_low,
    {{ exact_mean('judged.gain') }} as own_mean,
    overall.gain as overall,
    overall.has_model,
    -- The upper end of their mean, at one-sided 95% and a spread of one grade.
    case
        when overall.has_model and overall.unscored > 0 and overall.gain > 0
            then least(
                (overall.unscored_gains + 1.65 * sqrt(overall.unscored))
                / (overall.unscored * overall.gain), 1
            )
        else 1
    end as hope
from overall
cross join ranks
left join judged on overall.curve = judged.curve and ranks.position = judged.position
group by
    overall.curve, ranks.position, overall.gain, overall.has_model, overall.unscored,
    overall.unscored_gains
