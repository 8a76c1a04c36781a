{{ enabled_with('runs') }}
-- Each run's mean difference from the baseline on each metric, paired by query. One row of each run
-- `decides` the release gate, and only that row has a `reason`: what the labels alone say of it.
{% set margin = setting('gate_margin') %}
{% set gap = 'challenger.value - incumbent.value' %}
with gate as (
    select coalesce(max(source), 'clicks') as source from {{ ref('judgments__int_gate_labels') }}
),

differences as (
    select
        challenger.run_id,
        incumbent.run_id as baseline_run_id,
        labels,
        metric,
        max(challenger.version) as version,
        max(asked.source) as source,
        round({{ exact_sum('asked.traffic_share') }} * 1e6) / 1e6 as labelled_share,
        count(*) as queries,
        {{ exact_mean('challenger.value') }} as value,
        {{ exact_mean('incumbent.value') }} as baseline_value,
        {{ exact_mean(gap) }} as difference,
        {{ margin_of_mean(gap) }} as half_width,
        coalesce({{ exact_mean('challenger.coverage') }}, 0) as coverage,
        coalesce({{ exact_mean('incumbent.coverage') }}, 0) as baseline_coverage
    from {{ ref('judgments__query_metrics') }} as challenger
    inner join {{ ref('judgments__query_metrics') }} as incumbent using (labels, metric, query_id)
    cross join gate
    left join {{ ref('judgments__int_query_totals') }} as asked
        on
            challenger.query_id = asked.query_id
            and asked.source
            = case when labels in ('clicks', 'citations') then labels else gate.source end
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
)

select
    *,
    'from ' || {{ signed('low', 3) }} || ' to ' || {{ signed('high', 3) }} as span,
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
