-- Each query and document with its grade: its score as a share of the query's best, cut at
-- judgments__grade_cutoffs.
with support as (
    select * from {{ ref('judgments__int_support') }}
),

best_scores as (
    select
        source,
        query_id,
        max(score) as best_score
    from support
    where unsupported_reason is null
    group by source, query_id
    -- One document alone would be the best of its query, whatever it is.
    having count(*) >= {{ 2 if setting('min_evidence') > 0 else 1 }}
),

-- A query with only bad results is measured against what a query's best usually earns.
floors as (
    select
        source,
        {{ setting('weak_query_floor') }}
        * percentile_cont(0.5) within group (order by best_score) as lowest_divisor
    from best_scores
    group by source
),

divisors as (
    select
        best_scores.source,
        best_scores.query_id,
        greatest(best_scores.best_score, floors.lowest_divisor) as divisor
    from best_scores
    inner join floors on best_scores.source = floors.source
),

shares as (
    select
        support.*,
        case
            when support.unsupported_reason is not null then support.unsupported_reason
            when divisors.divisor is null then 'only_supported_document'
        end as withheld_reason,
        case
            when support.unsupported_reason is null and divisors.divisor is not null
                then coalesce(support.score / nullif(divisors.divisor, 0), 0)
        end as share_of_best
    from support
    left join divisors on support.source = divisors.source and support.query_id = divisors.query_id
)

select
    source,
    query_id,
    context,
    query,
    query_type,
    doc_id,
    impressions,
    clicks,
    satisfied_clicks,
    successes,
    pair_users as users,
    mean_position,
    ctr,
    weighted_clicks,
    examinations,
    evidence,
    relevance,
    relevance_low,
    relevance_high,
    trusted_clicks,
    success,
    sdbn,
    score,
    share_of_best,
    {{ grade_of('share_of_best') }} as grade,
    withheld_reason
from shares
