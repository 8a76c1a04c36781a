{{ enabled_with('runs') }}
-- Each metric of each run on each labelled query. A query that the run leaves out scores 0.
-- A metric needs one `kind` of label: a `grade`, a held-out `pair`, or a label of the `gate`.
{% set level = '(rel=%d)' % setting('relevant_grade') if setting('relevant_grade') > 1 %}
{% set hidden = quoted('^([0-9a-f]{64}|.erased [0-9]+.)$') %}
{% set identifier = quoted('([a-z][-_.#/]?[0-9]{2}|[a-z][0-9]+[a-z]+[0-9]|[0-9]{5}'
    ~ '|[0-9]{2}-[0-9]{3}|[a-z0-9]_[a-z0-9]|(?:error|code|http|part|sku|model) #?[0-9]{3})') %}
with mentions as (
    {% for kind, labels in {
        'grade': ref('judgments__int_evaluation_labels'),
        'pair': ref('judgments__int_held_out_pairs'),
        'gate': ref('judgments__int_gate_labels') ~ " where curve = 'used'",
    }.items() %}
    {{ 'union all' if not loop.first }}
    select
        '{{ kind }}' as kind,
        labels,
        version,
        query_id,
        context,
        query,
        {{ 'query_type' if kind == 'grade' else 'null' }} as logged_type
    from {{ labels }}
    {% endfor %}
),

queries as (
    select
        kind,
        labels,
        query_id,
        max(version) as version,
        min(min(context)) over (partition by labels, query_id) as context,
        min(min(query)) over (partition by labels, query_id) as query,
        min(min(logged_type)) over (partition by query_id) as logged_type,
        case
            when kind <> 'pair' then count(*)
            else max({{ count_where("kind = 'grade'") }}) over (partition by labels, query_id)
        end as grades
    from mentions
    group by kind, labels, query_id
),

-- Where the log names no type, a query that looks like `sku-42` or `error 404` is an identifier.
typed as (
    select
        *,
        coalesce(logged_type, case
            when query is null or {{ dialect().regexp_group('query', hidden) }} is not null
                then 'unknown'
            when {{ dialect().regexp_group('lower(query)', identifier) }} is not null
                then 'identifier'
            else 'natural_language'
        end) as query_type
    from queries
),

measures as (
    select
        'grade' as kind,
        names.measure,
        depths.depth
    from ({{ one_row_each('measure',
        ['nDCG', 'JudgedNDCG', 'JudgedOrder', 'Judged', 'RR', 'P', 'R']) }}) as names
    cross join ({{ metric_depths() }}) as depths
    union all
    select
        'gate' as kind,
        'FilledNDCG' as measure,
        {{ setting('metric_depth') }} as depth
    union all
    select
        'pair' as kind,
        'PairwiseAccuracy' as measure,
        null as depth
),

lists as (
    select distinct
        run_id,
        query_id,
        results
    from {{ ref('judgments__int_rankings') }}
),

-- A run gets a pair right if it ranks the preferred document higher. A document that it does not
-- return is below all that it does, and a pair of two such documents is half right.
pair_outcomes as (
    select
        lists.run_id,
        pairs.*,
        sign(coalesce(preferred.position, other.position, 0)) as ranked,
        case
            when preferred.position < coalesce(other.position, preferred.position + 1) then 1
            when other.position is null then 0.5
            else 0
        end as credit
    from {{ ref('judgments__int_held_out_pairs') }} as pairs
    inner join lists using (query_id)
    {% for side in ['preferred', 'other'] %}
    left join {{ ref('judgments__int_rankings') }} as {{ side }}
        on
            lists.run_id = {{ side }}.run_id and pairs.query_id = {{ side }}.query_id
            and pairs.{{ side }}_doc_id = {{ side }}.doc_id
    {% endfor %}
),

pair_scores as (
    select
        run_id,
        labels,
        query_id,
        {{ ratio(exact_sum('weight * credit'), exact_sum('weight')) }} as accuracy,
        {{ ratio(exact_sum('weight * ranked'), exact_sum('weight')) }} as ranked_share
    from pair_outcomes
    group by run_id, labels, query_id
),

-- The gate's nDCG, in which each unjudged result is filled in with a guess.
filled as (
    select
        run_id,
        query_id,
        least({{ exact_sum('own_weight * guessed_gain') }}, 1) as filled_ndcg,
        count(case when own_rank is not null then origin end) as judged_for_gate
    from {{ ref('judgments__int_compared_results') }}
    where curve = 'used'
    group by run_id, query_id
),

scored as (
    select * from typed
    cross join ({{ scored_runs() }}) as runs
    inner join measures using (kind)
    left join lists using (run_id, query_id)
    left join {{ ref('judgments__int_ranking_scores') }} using (run_id, labels, query_id, depth)
    left join pair_scores using (run_id, labels, query_id)
    left join filled using (run_id, query_id)
)

select
    run_id,
    labels,
    version,
    query_id,
    context,
    query,
    query_type,
    measure || case when measure in ('RR', 'P', 'R') then '{{ level }}' else '' end
    || coalesce('@' || depth, '') as metric,
    coalesce(case measure
        when 'nDCG' then ndcg
        when 'JudgedNDCG' then judged_ndcg
        when 'JudgedOrder' then judged_order
        when 'Judged' then {{ ratio('judged', 'least(depth, results)') }}
        when 'RR' then {{ as_double(1) }} / first_hit
        when 'P' then {{ ratio('hits', 'depth') }}
        when 'R' then recall
        when 'FilledNDCG' then filled_ndcg
        else accuracy
    end, 0) as value,
    coalesce(results, 0) as results,
    grades,
    -- The judged results that the metric saw, as a share of the most that it could have seen.
    case
        when results is null then null
        when kind = 'pair' then coalesce(ranked_share, 0)
        when kind = 'gate' and filled_ndcg is null then 1
        else coalesce(case measure
            when 'FilledNDCG' then judged_for_gate
            when 'JudgedOrder' then judged_in_order
            else judged
        end, 0) / {{ as_double('nullif(least(depth, results, grades), 0)') }}
    end as coverage
from scored
