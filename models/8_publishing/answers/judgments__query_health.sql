{{ view() }}
-- How well each query of the window is served, and what a better order would gain.
-- In that order its graded results keep the places that they had between them: the best result's
-- showings fill the highest places, the next result's the places after those, and so on.
with shown as (
    select
        labels.*,
        counts.position,
        counts.impressions as showings,
        counts.impressions * curve.propensity * curve.presence as looks
    from {{ ref_in_view('judgments__int_position_counts') }} as counts
    inner join {{ ref_in_view('judgments__int_used_curves') }} as curve
        using (source, segment, page_offset, position)
    inner join ({{ best_orders() }}) as labels using (source, query_id, doc_id)
),

live as (
    select
        source,
        query_id,
        count(distinct best_position) as graded_results,
        max(grade) as best_grade,
        max(relevance) as best_relevance,
        sum(showings * grade / ln(position + 1)) as gain,
        sum(looks * satisfied_rate) as satisfied_clicks
    from shown
    group by source, query_id
),

-- Places and results are each laid end to end, by their showings. `reach` is where one ends.
places as (
    select
        source,
        query_id,
        position,
        sum(looks) / sum(showings) as attention,
        sum(showings) as showings,
        sum(sum(showings)) over (partition by source, query_id order by position) as reach
    from shown
    group by source, query_id, position
),

results as (
    select
        source,
        query_id,
        grade,
        satisfied_rate,
        sum(showings) as showings,
        sum(sum(showings)) over (partition by source, query_id order by best_position) as reach
    from shown
    group by 1, 2, 3, 4, best_position
),

-- A result takes as many of a place's showings as the two overlap.
moved as (
    select
        results.*,
        places.position,
        places.attention,
        least(results.reach, places.reach)
        - greatest(results.reach - results.showings, places.reach - places.showings)
            as overlap
    from results
    inner join places using (source, query_id)
),

best as (
    select
        source,
        query_id,
        sum(overlap * grade / ln(position + 1)) as gain,
        sum(overlap * attention * satisfied_rate) as satisfied_clicks
    from moved
    where overlap > 0
    group by source, query_id
),

queries as (
    select
        *,
        requests + no_result_requests as searches,
        described_requests + no_result_requests as described_searches
    from {{ ref_in_view('judgments__int_query_totals') }}
    where requests + no_result_requests > 0
)

select
    source,
    query_id,
    texts.context,
    texts.query,
    queries.searchers as users_at_least,
    queries.searches as requests,
    {{ ratio('searches', 'sum(searches) over (partition by source)') }}
        as traffic_share,
    {{ ratio('clicked_requests', 'described_searches') }} as click_rate,
    {{ ratio('satisfied_requests', 'described_searches') }} as satisfied_rate,
    {{ ratio('no_result_requests', 'described_searches') }} as no_result_rate,
    coalesce(live.graded_results, 0) as graded_results,
    live.best_grade,
    live.best_relevance,
    round(1e6 * (live.gain / nullif(best.gain, 0))) / 1e6 as live_ndcg,
    -- Null, and not 0, for a query with no grades.
    round(1e3 * (greatest(best.satisfied_clicks, live.satisfied_clicks) - live.satisfied_clicks))
    / 1e3 as missed_clicks
from queries
left join live using (source, query_id)
left join best using (source, query_id)
{{ join_query_texts() }}
