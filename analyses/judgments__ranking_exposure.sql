-- What the log can say of each ranking in judgments__runs: satisfied clicks per search in its top
-- ten. A result that was never shown for its query is unknown, so a list that holds one gets no
-- estimate, and neither does a run that holds such a list.
{{ config(enabled=has_input('runs')) }}
with results as (
    select
        run_id,
        context,
        query,
        is_trec,
        doc_id,
        position
    from {{ ref('judgments__int_run_results') }}
    where outcome = 'used' and position <= 10
),

identified as (
    {{ with_query_id('results', ref('judgments__query_texts')) }}
),

query_totals as (
    select * from {{ ref('judgments__int_query_totals') }}
    where source = 'clicks' and requests > 0
),

attention as (
    select
        position,
        sum(impressions * propensity * presence) / sum(impressions) as attention
    from {{ ref('judgments__int_used_curves') }}
    where source = 'clicks' and page_offset = 0
    group by position
),

-- A TREC run may name a query by our id, and writes a space in a document's id as %20.
lists as (
    select
        identified.run_id,
        coalesce(max(by_id.requests), max(by_text.requests), 0) as requests,
        count(*) as results,
        {{ count_where('candidates.doc_id is null or attention.attention is null') }} as unexposed,
        sum(attention.attention * candidates.relevance) as estimate
    from identified
    left join query_totals as by_text on identified.query_id = by_text.query_id
    left join query_totals as by_id
        on identified.is_trec and identified.query = {{ as_text('by_id.query_id') }}
    left join {{ ref('judgments__candidates') }} as candidates
        on
            candidates.source = 'clicks'
            and coalesce(by_id.query_id, identified.query_id) = candidates.query_id
            and replace(identified.doc_id, '%20', ' ') = replace(candidates.doc_id, '%20', ' ')
    left join attention using (position)
    group by identified.run_id, identified.query_id
),

runs as (
    select
        run_id,
        count(*) as queries,
        {{ count_where('unexposed = 0') }} as exposed_queries,
        {{ ratio('sum(unexposed)', 'sum(results)') }} as unexposed_share,
        {{ ratio(
            'sum(case when unexposed = 0 then requests * estimate end)',
            'sum(case when unexposed = 0 then requests end)'
        ) }} as estimate_where_exposed
    from lists
    group by run_id
)

select
    run_id,
    unexposed_share,
    case when exposed_queries = queries then estimate_where_exposed end as estimate,
    queries,
    exposed_queries,
    estimate_where_exposed
from runs
order by run_id
