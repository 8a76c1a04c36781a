{{ enabled_with('runs') }}
-- One row per run, labels and metric, with the release gate's verdict on the row that decides. The
-- labels speak first. The forecast, which sees the long tail too, can then stop a release that
-- would surely lose, or pass one that would surely gain if the labels leave it open.
{% set margin, tolerance = setting('gate_margin'), setting('gate_tolerance') %}
with forecasts as (
    select
        run_id,
        source,
        min(case when change_high < 0 and change < -{{ tolerance }} then message end) as loss,
        case when min(change) > 0 then min(case when change_low > 0 then message end) end as gain,
        min(case when change < -{{ margin }} then message end) as likely_loss,
        min(traffic_share) as forecast_share
    from {{ ref('judgments__forecasts') }}
    where {{ setting('gate_labels') == 'auto' }}
    group by run_id, source
),

decisions as (
    select
        *,
        case
            when not decides or reason in ('worse', 'nearly_empty') then null
            when loss is not null then 'regression'
            when reason in ('better', 'no_clear_loss')
                then case
                    when likely_loss is not null and labelled_share < 0.5 then 'inconclusive'
                end
            when gain is not null and difference >= -{{ tolerance }} then 'pass'
        end as forecast_verdict
    from {{ ref('judgments__int_label_verdicts') }}
    left join forecasts using (run_id, source)
)

select
    run_id,
    baseline_run_id,
    labels,
    version,
    metric,
    queries,
    value,
    baseline_value,
    difference,
    case when decides then low else difference - half_width end as difference_low,
    case when decides then high else difference + half_width end as difference_high,
    coverage,
    baseline_coverage,
    case
        when forecast_verdict is not null then forecast_verdict
        when reason in ('worse', 'nearly_empty') then 'regression'
        when reason in ('better', 'no_clear_loss') then 'pass'
        when decides then 'inconclusive'
    end as verdict,
    case when forecast_verdict is null then reason else 'forecast' end as reason,
    case coalesce(forecast_verdict, reason)
        when 'regression' then 'The labels do not show it, but it would lose. ' || loss
        when 'inconclusive'
            then 'It does well where there are labels, but not beyond. ' || likely_loss
        when 'pass'
            then {{ message('The labels leave it open, so this rests on a forecast from clicks,
                which follow appeal as well as relevance. <gain>') }}
        when 'nearly_empty'
            then {{ message('It has <results> results where the baseline has
                <baseline_results>.') }}
        when 'too_few_queries'
            then {{ message('Only <queries> labelled queries can be compared, and it takes five.
                Run both rankers on more of the labelled queries, or have more graded.') }}
        when 'worse' then 'It is worse: the difference is ' || span || '.'
        when 'better' then 'It is better: the difference is ' || span || '.'
        when 'no_clear_loss'
            then 'The difference is ' || span || ', so a loss of {{ margin }} is ruled out.'
        else 'The difference may be anything ' || span || '. ' || case reason
            when 'curve_assumed'
                then {{ message('On the assumed position curve it would be a
                    <verdict_if_curve_holds>, but not on a flatter or a steeper one. Measure the
                    curve with random swaps, or have people grade what `judgments queue --run`
                    lists.') }}
            when 'too_little_judged'
                then {{ message('It turns on <unjudged_results> results that nobody has judged.
                    Score them with `judgments score`, or have people grade what `judgments queue
                    --run` lists.') }}
            when 'large_loss_possible'
                then {{ message('A loss of ' ~ margin ~ ' is neither shown nor ruled out on
                    <queries> queries. Compare on more labelled queries.') }}
            else {{ message('A loss of ' ~ margin ~ ' is ruled out, but one of over '
                ~ tolerance ~ ' is neither shown nor unlikely. Compare on more
                labelled queries, or accept it with a larger tolerance.') }}
        end
    end || case
        when forecast_verdict is null and labelled_share is not null
            then ' ' || {{ message('These queries are <%labelled_share> of the searches.') }}
        else ''
    end || case
        when model_results > 0 and reason <> 'nearly_empty'
            then ' ' || model_results || ' of the results that differ are model-labelled.'
        else ''
    end || case
        when is_like_model
            then ' ' || {{ message("The run's order is close to the model's own, and a model
                flatters rankers like it: have people grade some of these results.") }}
        else ''
    end as message,
    worst_case,
    best_case,
    unjudged_results,
    model_results,
    is_like_model,
    case when forecast_verdict is null then labelled_share else forecast_share end as traffic_share
from decisions
