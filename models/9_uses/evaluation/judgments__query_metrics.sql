{{ config(enabled=has_input('runs')) }}
-- Every run is scored on every labelled query: one that it leaves out scores 0.
{% set level = '(rel=%d)' % setting('relevant_grade') if setting('relevant_grade') > 1 else '' %}
{% set measures = [] %}
{% for depth in [5, 10, 100, setting('metric_depth')] | unique %}
{% for measure in ['nDCG', 'JudgedNDCG', 'JudgedOrder', 'Judged', 'RR', 'P', 'R'] %}
{% set name = measure ~ (level if measure in ['RR', 'P', 'R'] else '') %}
{% do measures.append((depth, measure, name ~ '@' ~ depth)) %}
{% endfor %}
{% endfor %}

with queries as (
    select * from {{ ref('judgments__int_evaluated_queries') }}
),

measures as (
    {% for depth, measure, metric in measures %}
    select
        {{ depth }} as depth,
        '{{ measure }}' as measure,
        '{{ metric }}' as metric
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

scored as (
    select
        queries.*,
        measures.*,
        scores.ndcg,
        scores.judged_ndcg,
        scores.judged_order,
        scores.recall,
        scores.judged,
        scores.hits,
        scores.first_hit,
        case
            when measures.measure = 'JudgedOrder' and scores.returned > 0
                then least(scores.returned, measures.depth)
            else scores.judged
        end as judged_seen
    from queries
    cross join measures
    left join {{ ref('judgments__int_ranking_scores') }} as scores
        on
            queries.run_id = scores.run_id
            and queries.labels = scores.labels
            and queries.query_id = scores.query_id
            and measures.depth = scores.depth
    where queries.grades > 0
),

ranking_metrics as (
    select
        run_id,
        labels,
        query_id,
        context,
        query,
        query_type,
        results,
        grades,
        grade_version as version,
        metric,
        case measure
            when 'nDCG' then ndcg
            when 'JudgedNDCG' then judged_ndcg
            when 'JudgedOrder' then judged_order
            when 'Judged' then {{ ratio('judged', 'least(depth, results)') }}
            when 'RR' then {{ ratio('1', 'first_hit') }}
            when 'P' then {{ ratio('hits', 'depth') }}
            when 'R' then recall
        end as value,
        {{ ratio('judged_seen', 'least(depth, results, grades)') }} as coverage
    from scored
),

pair_metrics as (
    select
        queries.run_id,
        queries.labels,
        queries.query_id,
        queries.context,
        queries.query,
        queries.query_type,
        queries.results,
        queries.grades,
        queries.pair_version as version,
        'PairwiseAccuracy' as metric,
        scores.accuracy as value,
        scores.ranked_share as coverage
    from queries
    left join {{ ref('judgments__int_pair_scores') }} as scores using (run_id, labels, query_id)
    where queries.has_pairs
),

filled as (
    select
        run_id,
        query_id,
        least({{ exact_sum('own_weight * guessed_gain') }}, 1) as value,
        count(case when own_rank is not null then origin end) as judged
    from {{ ref('judgments__int_compared_results') }}
    where curve = 'used'
    group by run_id, query_id
),

gate_metrics as (
    select
        queries.run_id,
        queries.labels,
        queries.query_id,
        queries.context,
        queries.query,
        queries.query_type,
        queries.results,
        queries.gate_grades as grades,
        queries.grade_version as version,
        'FilledNDCG@{{ setting("metric_depth") }}' as metric,
        filled.value,
        case when filled.run_id is null then 1 else {{ ratio('filled.judged',
            'least(%d, queries.results, queries.gate_grades)' % setting('metric_depth')) }}
        end as coverage
    from queries
    left join filled using (run_id, query_id)
    where queries.gate_grades > 0
),

metrics as (
    select * from ranking_metrics
    union all
    select * from gate_metrics
    union all
    select * from pair_metrics
)

select
    run_id,
    {{ as_text('labels') }} as labels,
    cast(version as integer) as version,
    query_id,
    context,
    query,
    query_type,
    {{ as_text('metric') }} as metric,
    coalesce(value, 0) as value,
    cast(results as bigint) as results,
    grades,
    case when results > 0 then coalesce(coverage, 0) end as coverage
from metrics
