{{ config(materialized='ephemeral') }}
-- Each query and document's score as a share of the query's best, and why it gets no grade, if so.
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
        end as unranked_reason,
        case
            when support.unsupported_reason is null and divisors.divisor is not null
                then coalesce(support.score / nullif(divisors.divisor, 0), 0)
        end as share_of_best,
        divisors.divisor
    from support
    left join divisors on support.source = divisors.source and support.query_id = divisors.query_id
),

-- Clicks that name no document shown may all be this one's. That is likely only if they are many,
-- or if it has next to none of its own, and it matters only if they would raise its grade.
bracketed as (
    select
        *,
        case
            when
                lost_clicks >= 5
                and (lost_share >= 0.1 or (lost_share >= 0.02 and 10 * clicks < lost_clicks))
                then
                    share_of_best + lost_clicks * (estimated_satisfied + 1) / (clicks + 1)
                    / nullif(examinations * divisor, 0)
        end as share_with_lost_clicks
    from shares
)

select
    *,
    coalesce(unranked_reason, case
        when
            '{{ setting("score") }}' = 'auto'
            and {{ grade_of('share_with_lost_clicks') }} > {{ grade_of('share_of_best') }}
            then 'ids_differ'
    end) as withheld_reason
from bracketed
