{{ config(materialized='ephemeral') }}
-- What each query's graded results earned in the window, and would have earned in their best order.
-- They keep the places that they had between them: the best result's showings fill the highest
-- places, the next result's the places after those, and so on.
with labels as (
    select * from {{ ref('judgments__int_best_orders') }}
),

showings as (
    select
        labels.source,
        labels.query_id,
        labels.best_position,
        labels.grade,
        labels.relevance,
        labels.satisfied_rate,
        counts.position,
        counts.impressions,
        counts.impressions * curve.propensity * curve.presence as examinations
    from {{ for_view(ref('judgments__int_position_counts')) }} as counts
    inner join {{ for_view(ref('judgments__int_used_curves')) }} as curve
        using (source, segment, page_offset, position)
    inner join labels
        on
            counts.source = labels.source and counts.query_id = labels.query_id
            and counts.doc_id = labels.doc_id
),

live as (
    select
        source,
        query_id,
        count(distinct best_position) as graded_results,
        max(grade) as best_grade,
        max(relevance) as best_relevance,
        sum(impressions * grade / ln(position + 1)) as gain,
        sum(examinations * satisfied_rate) as satisfied_clicks
    from showings
    group by source, query_id
),

places as (
    select
        source,
        query_id,
        position,
        sum(examinations) / sum(impressions) as attention,
        sum(impressions) as impressions,
        sum(sum(impressions)) over (partition by source, query_id order by position) as reach
    from showings
    group by source, query_id, position
),

results as (
    select
        source,
        query_id,
        grade,
        satisfied_rate,
        sum(impressions) as impressions,
        sum(sum(impressions)) over (partition by source, query_id order by best_position) as reach
    from showings
    group by source, query_id, best_position, grade, satisfied_rate
),

moved as (
    select
        results.source,
        results.query_id,
        results.grade,
        results.satisfied_rate,
        places.position,
        places.attention,
        least(results.reach, places.reach)
        - greatest(results.reach - results.impressions, places.reach - places.impressions)
            as impressions
    from results
    inner join places on results.source = places.source and results.query_id = places.query_id
),

best as (
    select
        source,
        query_id,
        sum(impressions * grade / ln(position + 1)) as gain,
        sum(impressions * attention * satisfied_rate) as satisfied_clicks
    from moved
    where impressions > 0
    group by source, query_id
)

select
    live.source,
    live.query_id,
    live.graded_results,
    live.best_grade,
    live.best_relevance,
    round(1e6 * {{ ratio('live.gain', 'best.gain') }}) / 1e6 as live_ndcg,
    round(1e3 * greatest(best.satisfied_clicks - live.satisfied_clicks, 0)) / 1e3 as missed_clicks
from live
inner join best on live.source = best.source and live.query_id = best.query_id
