{{ config(enabled=has_input('runs')) }}
-- Each run against the baseline, with the release gate's verdict on the row that decides.
{% set tolerance, margin = setting('gate_tolerance'), setting('gate_margin') %}
with figures as (
    select
        figures.*,
        profiles.results,
        profiles.baseline_results,
        profiles.model_results,
        profiles.is_like_model,
        {{ bracket_verdict() }} as bracket_verdict
    from {{ ref('judgments__int_gate_figures') }} as figures
    inner join {{ ref('judgments__int_run_profiles') }} as profiles using (run_id)
),

decisions as (
    select
        *,
        case
            when 5 * results < baseline_results then 'nearly_empty'
            when low is null or queries < 5 then 'too_few_queries'
            when bracket_verdict = 'regression' then 'worse'
            when bracket_verdict = 'pass' and not is_judged_enough then 'too_little_judged'
            when bracket_verdict = 'pass' and low > 0 then 'better'
            when bracket_verdict = 'pass' then 'no_clear_loss'
            when verdict_if_curve_holds is not null then 'curve_assumed'
            -- The unjudged results make up a quarter or more of the doubt.
            when unjudged_results > 0 and 4 * (best_case - worst_case) >= high - low
                then 'too_little_judged'
            when low <= -{{ margin }} then 'large_loss_possible'
            else 'small_loss_possible'
        end as reason,
        {{ signed('low') }} as from_text,
        {{ signed('high') }} as to_text
    from figures
),

told as (
    select
        *,
        case reason
            when 'nearly_empty'
                then {{ message('It has <results> results where the baseline has
                    <baseline_results>.') }}
            when 'too_few_queries'
                then {{ message('Only <queries> labelled queries can be compared, and it takes five.
                    Run both rankers on more of the labelled queries, or have more graded.') }}
            when 'worse'
                then {{ message('It is worse: the difference is from <from_text> to <to_text>.') }}
            when 'better'
                then {{ message('It is better: the difference is from <from_text> to <to_text>.') }}
            when 'no_clear_loss'
                then {{ message('The difference is from <from_text> to <to_text>, so a loss of '
                    ~ margin ~ ' is ruled out.') }}
            else
                {{ message('The difference may be anything from <from_text> to <to_text>.') }}
                || ' ' || case reason
                    when 'curve_assumed'
                        then {{ message('On the assumed position curve it would be a
                            <verdict_if_curve_holds>, but not on a flatter or a steeper one. Measure
                            the curve with random swaps, or have people grade what `judgments queue
                            --run` lists.') }}
                    when 'too_little_judged'
                        then {{ message('It turns on <unjudged_results> results that nobody has
                            judged. Score them with `judgments score`, or have people grade what
                            `judgments queue --run` lists.') }}
                    when 'large_loss_possible'
                        then {{ message('A loss of ' ~ margin ~ ' is neither shown nor ruled out on
                            <queries> queries. Compare on more labelled queries.') }}
                    else {{ message('A loss of ' ~ margin ~ ' is ruled out, but one of over '
                        ~ tolerance ~ ' is neither shown nor unlikely. Compare on more labelled
                        queries, or accept it with a larger tolerance.') }}
                end
        end || case
            when model_results > 0 and reason <> 'nearly_empty'
                then ' ' || {{ message('<model_results> of the results that differ are
                    model-labelled.') }}
            else ''
        end || case
            when is_like_model
                then ' ' || {{ message("The run's order is close to the model's own, and a model
                    flatters rankers like it: have people grade some of these results.") }}
            else ''
        end as message
    from decisions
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
    case when told.run_id is null then differences.difference_low else told.low end
        as difference_low,
    case when told.run_id is null then differences.difference_high else told.high end
        as difference_high,
    differences.coverage,
    differences.baseline_coverage,
    case
        when told.reason in ('worse', 'nearly_empty') then 'regression'
        when told.reason in ('better', 'no_clear_loss') then 'pass'
        when told.reason is not null then 'inconclusive'
    end as verdict,
    told.reason,
    told.message,
    told.worst_case,
    told.best_case,
    told.unjudged_results,
    told.model_results,
    told.is_like_model
from {{ ref('judgments__int_run_differences') }} as differences
left join told using (run_id, labels, metric)
