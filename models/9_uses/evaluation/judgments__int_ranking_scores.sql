{{ config(materialized='ephemeral', enabled=has_input('runs')) }}
-- The sums behind each run's metrics, by labels, query and depth.
{% set is_relevant = 'grade >= ' ~ setting('relevant_grade') %}
{% set dcg = exact_sum('case when {2} then {0} * ln(2) / ln({1} + 1) else 0 end') %}

with grades as (
    select
        *,
        row_number() over (partition by labels, query_id order by gain desc) as ideal,
        count(*) over (partition by labels, query_id) as labelled,
        sum(cast(gain as decimal(9, 6))) over (partition by labels, query_id) as all_gains
    from {{ ref('judgments__int_evaluation_labels') }}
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
        grades.gain,
        row_number() over (
            partition by rankings.run_id, grades.labels, rankings.query_id
            order by rankings.position
        ) as condensed
    from {{ ref('judgments__int_rankings') }} as rankings
    inner join grades on rankings.query_id = grades.query_id and rankings.doc_id = grades.doc_id
),

at_depths as (
    select
        judged_results.*,
        depths.depth
    from judged_results
    cross join depths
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
        {{ dcg.format('gain', 'position', 'position <= depth') }} as dcg,
        {{ dcg.format('gain', 'condensed', 'position <= depth') }} as judged_dcg,
        count(*) as returned,
        sum(cast(gain as decimal(9, 6))) as returned_gains,
        {{ dcg.format('gain', 'condensed', 'condensed <= depth') }} as returned_dcg,
        least(depth, max(results)) as places
    from at_depths
    group by run_id, labels, query_id, depth
),

ideal_lists as (
    select
        found.*,
        grades.grade,
        grades.gain,
        grades.ideal,
        {{ ratio('grades.all_gains - found.returned_gains', 'grades.labelled - found.returned') }}
            as lent_gain
    from found
    inner join grades on found.labels = grades.labels and found.query_id = grades.query_id
)

-- An unjudged result is unknown, which can be read two ways. `judged_ndcg` takes its place from the
-- ideal list too. `judged_order` lends the place to the next judged result, or failing that to an
-- average one of those not returned. A list that is merely short gains from neither.
{% set ideal = dcg.format('gain', 'ideal', 'ideal <= depth') %}
{% set lent = dcg.format('lent_gain', 'ideal', 'ideal > returned and ideal <= places') %}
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
    {{ ratio('dcg', ideal) }} as ndcg,
    {{ ratio('judged_dcg', dcg.format('gain', 'ideal', 'ideal <= depth - places + judged')) }}
        as judged_ndcg,
    {{ ratio('returned_dcg + ' ~ lent, ideal) }} as judged_order
from ideal_lists
group by
    run_id, labels, query_id, depth, judged, returned, hits, first_hit,
    dcg, judged_dcg, returned_dcg
