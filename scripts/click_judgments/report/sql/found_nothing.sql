-- The queries whose searches most often came back empty.
select *, requests * no_result_rate as empty_requests, count(*) over () as total
from named_queries
where no_result_rate > 0
order by empty_requests desc, query_id
limit 10
