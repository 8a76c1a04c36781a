{{ config(enabled=has_input('runs')) }}
-- Each run's mean difference from the baseline on each metric, paired by query. One row of each run
-- `decides` the release gate, and only that row has a verdict.
{% set margin = setting('gate_margin') %}
{% set gap = 'challenger.value - incumbent.value' %}
with differences as (
    select
        challenger.run_id,
        incumbent.run_id as baseline_run_id,
        labels,
        metric,
        max(challenger.version) as version,
        count(*) as queries,
        {{ exact_mean('challenger.value') }} as value,
        {{ exact_mean('incumbent.value') }} as baseline_value,
        {{ exact_mean(gap) }} as difference,
        {{ margin_of_mean(gap) }} as half_width,
        coalesce({{ exact_mean('challenger.coverage') }}, 0) as coverage,
        coalesce({{ exact_mean('incumbent.coverage') }}, 0) as baseline_coverage
    from {{ ref('judgments__query_metrics') }} as challenger
    inner join {{ ref('judgments__query_metrics') }} as incumbent using (labels, metric, query_id)
    where
        incumbent.run_id = {{ baseline_run() }} and challenger.run_id <> incumbent.run_id
        -- Queries that neither was run on would water a loss down.
        and challenger.results + incumbent.results > 0
    group by 1, 2, 3, 4
),

-- FilledNDCG decides. But with no click grades, the citation pairs do if they reach more queries.
claims as (
    select
        *,
        case
            when metric like 'FilledNDCG@%'
                then 1 + (
                    select sign(count(gate.version))
                    from {{ ref('judgments__int_gate_labels') }} as gate
                    where gate.source = 'clicks'
                )
            when
                labels = 'citations' and metric = 'PairwiseAccuracy'
                and {{ setting('gate_labels') in ['auto', 'citations'] }}
                then 1
            else 0
        end as claim
    from differences
),

chosen as (
    select
        *,
        row_number() over (partition by run_id order by claim desc, queries desc, metric asc) = 1
        and claim > 0 as decides
    from claims
),

-- On pairs, a result that is in none may be anything. So if a tenth of the run's results are in no
-- pair, its bracket is 0.1 wider at each end.
figures as (
    select
        chosen.*,
        {% for name, on_pairs in {
            'worst_case': 'difference - unpaired_share',
            'best_case': 'difference + unpaired_share',
            'low': 'difference - half_width - unpaired_share',
            'high': 'difference + half_width + unpaired_share',
            'unjudged_results': 'unpaired_results',
            'verdict_if_curve_holds': 'null',
        }.items() %}
        case chosen.metric when 'PairwiseAccuracy' then {{ on_pairs }} else brackets.{{ name }} end
            as {{ name }},
        {% endfor %}
        brackets.results,
        brackets.baseline_results,
        brackets.model_results,
        brackets.is_like_model
    from chosen
    left join {{ ref('judgments__int_brackets') }} as brackets
        on chosen.run_id = brackets.run_id and chosen.decides
),

decisions as (
    select
        *,
        'from '
        {% for bound in ['low', 'high'] %}
        || case when round(1000 * {{ bound }}) < 0 then '-' else '+' end
        || cast(abs({{ bound }}) as decimal(9, 3)) {{ "|| ' to '" if loop.first }}
        {% endfor %}
            as span,
        case
            when not decides then null
            when 5 * results < baseline_results then 'nearly_empty'
            when low is null or queries < 5 then 'too_few_queries'
            when {{ bracket_verdict() }} = 'regression' then 'worse'
            when {{ bracket_verdict() }} = 'pass'
                then case
                    when least(coverage, baseline_coverage) < {{ setting('gate_min_judged') }}
                        then 'too_little_judged'
                    when low > 0 then 'better'
                    else 'no_clear_loss'
                end
            when verdict_if_curve_holds is not null then 'curve_assumed'
            -- The unjudged results make up a quarter or more of the doubt.
            when unjudged_results > 0 and 4 * (best_case - worst_case) >= high - low
                then 'too_little_judged'
            when low <= -{{ margin }} then 'large_loss_possible'
            else 'small_loss_possible'
        end as reason
    from figures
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
        when reason in ('worse', 'nearly_empty') then 'regression'
        when reason in ('better', 'no_clear_loss') then 'pass'
        when decides then 'inconclusive'
    end as verdict,
    reason,
    case reason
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
                ~ setting('gate_tolerance') ~ ' is neither shown nor unlikely. Compare on more
                labelled queries, or accept it with a larger tolerance.') }}
        end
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
    is_like_model
from decisions
