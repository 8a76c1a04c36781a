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
    from ({{ with_query_id('results', ref('judgments__query_texts')) }}) as identified
    left join query_totals as by_text using (query_id)
    left join query_totals as by_id
        on identified.is_trec and identified.query = {{ as_text('by_id.query_id') }}
    left join {{ ref('judgments__candidates') }} as candidates
        on
            candidates.source = 'clicks'
            and coalesce(by_id.query_id, identified.query_id) = candidates.query_id
            and replace(identified.doc_id, '%20', ' ') = replace(candidates.doc_id, '%20', ' ')
    left join attention using (position)
    group by identified.run_id, identified.query_id
)

{% set estimate = 'sum(case when unexposed = 0 then requests * estimate end)
    / nullif(sum(case when unexposed = 0 then requests end), 0)' %}
select
    run_id,
    {{ ratio('sum(unexposed)', 'sum(results)') }} as unexposed_share,
    case when max(unexposed) = 0 then {{ estimate }} end as estimate,
    count(*) as queries,
    {{ count_where('unexposed = 0') }} as exposed_queries,
    {{ estimate }} as estimate_where_exposed
from lists
group by run_id
order by run_id
