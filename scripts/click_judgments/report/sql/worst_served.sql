-- The queries that a better order would help most.
select *, count(*) over (partition by source) as total
from named_queries
where missed_clicks >= 0.5
qualify row_number() over (partition by source order by missed_clicks desc, query_id) <= 10
order by source desc, missed_clicks desc, query_id
