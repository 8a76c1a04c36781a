{{ config(materialized='view') }}
-- How well each query of the window is served, and what a better order would gain.
with queries as (
    select
        *,
        requests + no_result_requests as searches,
        -- Days of format 1 do not say which searches had a click, or found nothing.
        described_requests + no_result_requests as described_searches
    from {{ for_view(ref('judgments__int_query_totals')) }}
    where requests + no_result_requests > 0
)

select
    queries.source,
    queries.query_id,
    texts.context,
    texts.query,
    queries.searchers as users,
    queries.searches as requests,
    {{ ratio('queries.searches', 'sum(queries.searches) over (partition by queries.source)') }}
        as traffic_share,
    {{ ratio('queries.clicked_requests', 'queries.described_searches') }} as click_rate,
    {{ ratio('queries.satisfied_requests', 'queries.described_searches') }} as satisfied_rate,
    {{ ratio('queries.no_result_requests', 'queries.described_searches') }} as no_result_rate,
    coalesce(orders.graded_results, 0) as graded_results,
    orders.best_grade,
    orders.best_relevance,
    {{ as_double('orders.live_ndcg') }} as live_ndcg,
    {{ as_double('orders.missed_clicks') }} as missed_clicks
from queries
left join {{ for_view(ref('judgments__query_texts')) }} as texts
    on queries.query_id = texts.query_id
left join {{ ref('judgments__int_reorderings') }} as orders
    on queries.source = orders.source and queries.query_id = orders.query_id
