-- The results to boost or bury whose move would change the most of what users see: a place near
-- the top counts for more. A query that was published may since have become too rare to name.
with moves as (
    select
        *,
        count(*) over same_action as total,
        count(distinct query_id) over same_action as queries,
        row_number() over (
            same_action
            order by
                impressions * abs(1 / mean_position - 1 / suggested_position) desc, query_id, doc_id
        ) as line
    from judgments__misplaced_results
    inner join named_queries using (source, query_id, context, query)
    window same_action as (partition by source, action)
)

select *, described(moves.context, moves.doc_id) as document
from moves
where line <= 1000
order by line
