{{ enabled_with('runs') }}
-- How good each run's list is, by labels, query and depth (the k of nDCG@k). A list with no judged
-- result has no row. judgments__query_metrics names these figures and fills in the zeros.
{% set is_relevant = 'grade >= ' ~ setting('relevant_grade') %}
with grades as (
    -- `ideal` is the document's position in the best possible list.
    select
        *,
        row_number() over (partition by labels, query_id order by gain desc) as ideal,
        count(*) over (partition by labels, query_id) as labelled,
        sum(cast(gain as decimal(9, 6))) over (partition by labels, query_id) as all_gains
    from {{ ref('judgments__int_evaluation_labels') }}
),

-- `condensed` is the position once unjudged results are taken out.
judged_results as (
    select
        *,
        row_number() over (
            partition by rankings.run_id, grades.labels, query_id, depths.depth
            order by rankings.position
        ) as condensed
    from {{ ref('judgments__int_rankings') }} as rankings
    inner join grades using (query_id, doc_id)
    cross join ({{ metric_depths() }}) as depths
),

-- `judged` counts the labelled documents in the top k, and `returned` those anywhere in the list.
found as (
    select
        run_id,
        labels,
        query_id,
        depth,
        {{ count_where('position <= depth') }} as judged,
        {{ count_where('position <= depth and ' ~ is_relevant) }} as hits,
        min(case when position <= depth and {{ is_relevant }} then position end) as first_hit,
        {{ dcg('position', 'position <= depth') }} as dcg,
        {{ dcg('condensed', 'position <= depth') }} as judged_dcg,
        {{ dcg('condensed', 'condensed <= depth') }} as returned_dcg,
        count(*) as returned,
        {{ ratio('max(all_gains) - sum(cast(gain as decimal(9, 6)))', 'max(labelled) - count(*)') }}
            as missed_gain,
        least(depth, max(results)) as places
    from judged_results
    group by run_id, labels, query_id, depth
)

-- Plain nDCG counts an unjudged result as irrelevant. Two variants treat it as unknown:
-- `judged_ndcg` drops it, and shortens the ideal list by one place too.
-- `judged_order` moves later judged results up into its place. A place that is still empty gets
-- `missed_gain`, the mean of the labelled documents that the run did not return.
-- Neither rewards a list for merely being short.
{% set ideal = dcg('ideal', 'ideal <= depth') %}
{% set filled = dcg('ideal', 'ideal > returned and ideal <= places', 'missed_gain') %}
select
    run_id,
    labels,
    query_id,
    depth,
    judged,
    hits,
    first_hit,
    {{ ratio('hits', count_where(is_relevant)) }} as recall,
    dcg / nullif({{ ideal }}, 0) as ndcg,
    {{ ratio('judged_dcg', dcg('ideal', 'ideal <= depth - places + judged')) }} as judged_ndcg,
    {{ ratio('returned_dcg + ' ~ filled, ideal) }} as judged_order,
    least(max(returned), depth) as judged_in_order
from found
inner join grades using (labels, query_id)
group by run_id, labels, query_id, depth, judged, hits, first_hit, dcg, judged_dcg, returned_dcg
