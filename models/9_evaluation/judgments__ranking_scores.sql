{{ config(materialized='ephemeral') }}

{% set is_relevant = 'grade >= ' ~ setting('relevant_grade') %}
{% set dcg = exact_sum('case when {2} then {0} * ln(2) / ln({1} + 1) else 0 end') %}
{% set sums = [
    'judged', 'hits', 'first_hit', 'gain', 'judged_gain',
    'returned', 'returned_grades', 'returned_gain', 'places',
] %}

with grades as (
    select
        *,
        row_number() over (partition by labels, query_id order by grade desc) as ideal,
        count(*) over (partition by labels, query_id) as labelled,
        sum(grade) over (partition by labels, query_id) as all_grades
    from {{ ref('judgments__evaluation_labels') }}
),

depths as (
    {% for depth in [5, 10, 100, setting('metric_depth')] | unique %}
    {{ 'union all' if not loop.first }}
    select {{ depth }} as depth
    {% endfor %}
),

-- `condensed` is the position once unjudged results are taken out.
judged_results as (
    select
        rankings.*,
        grades.labels,
        grades.grade,
        row_number() over (
            partition by rankings.run_id, grades.labels, rankings.query_id
            order by rankings.position
        ) as condensed
    from {{ ref('judgments__rankings') }} as rankings
    inner join grades on rankings.query_id = grades.query_id and rankings.doc_id = grades.doc_id
),

found as (
    select
        run_id,
        labels,
        query_id,
        depth,
        {{ count_where('position <= depth') }} as judged,
        {{ count_where('position <= depth and ' ~ is_relevant) }} as hits,
        min(case when position <= depth and {{ is_relevant }} then position end) as first_hit,
        {{ dcg.format('grade', 'position', 'position <= depth') }} as gain,
        {{ dcg.format('grade', 'condensed', 'position <= depth') }} as judged_gain,
        count(*) as returned,
        sum(grade) as returned_grades,
        {{ dcg.format('grade', 'condensed', 'condensed <= depth') }} as returned_gain,
        least(depth, max(results)) as places
    from judged_results
    cross join depths
    group by run_id, labels, query_id, depth
)

-- An unjudged result is unknown, which can be read two ways. `judged_ndcg` takes its place from the
-- ideal list too. `judged_order` lends the place to the next judged result, or failing that to an
-- average one of those not returned. A list that is merely short gains from neither.
{% set ideal = dcg.format('grade', 'ideal', 'ideal <= depth') %}
{% set lent = ratio('all_grades - returned_grades', 'labelled - returned') %}
select
    run_id,
    labels,
    query_id,
    depth,
    judged,
    returned,
    hits,
    first_hit,
    {{ ratio('hits', count_where(is_relevant)) }} as recall,
    {{ ratio('gain', ideal) }} as ndcg,
    {{ ratio('judged_gain', dcg.format('grade', 'ideal', 'ideal <= depth - places + judged')) }}
        as judged_ndcg,
    {{ ratio('returned_gain + ' ~ dcg.format(lent, 'ideal', 'ideal > returned and ideal <= places'), ideal) }}
        as judged_order
from found
inner join grades using (labels, query_id)
group by run_id, labels, query_id, depth, {{ sums | join(', ') }}
