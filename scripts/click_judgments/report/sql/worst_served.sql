-- The queries that lose the most: to their order, or, where no result is known to be good, against
-- the usual rate of satisfied searches.
with losing as (
    select
        *,
        sum(satisfied_rate * requests) over site / sum(requests) over site - satisfied_rate as gap,
        greatest(missed_clicks, if(best_grade >= 2, 0, requests * gap)) as lost
    from named_queries
    window site as (partition by source)
)

select *, count(*) over (partition by source) as total
from losing
where lost >= 0.5 or best_grade < 2
qualify row_number() over (partition by source order by lost desc, query_id) <= 10
order by source desc, lost desc, query_id
