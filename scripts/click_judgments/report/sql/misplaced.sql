-- The results to boost or bury whose move would change the most of what users see: a place near
-- the top counts for more. A query that was published may since have become too rare to name.
with moves as (
    select
        source,
        named.query,
        named.context,
        named.place,
        misplaced.doc_id,
        misplaced.action,
        misplaced.grade,
        misplaced.mean_position,
        misplaced.suggested_position,
        misplaced.impressions,
        count(*) over same_action as total,
        count(distinct query_id) over same_action as queries,
        row_number() over (
            same_action
            order by
                misplaced.impressions
                * abs(1 / misplaced.mean_position - 1 / misplaced.suggested_position) desc,
                query_id, misplaced.doc_id
        ) as line
    from judgments__misplaced_results as misplaced
    inner join named_queries as named using (source, query_id)
    window same_action as (partition by source, misplaced.action)
)

select *, described(moves.context, moves.doc_id) as document
from moves
where line <= 10
order by line
