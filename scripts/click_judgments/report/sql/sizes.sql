-- How many queries each source's figures rest on.
select
    source,
    count(distinct query_id) as queries,
    count(distinct query_id) filter (grade is not null) as graded_queries
from judgments__candidates
group by source
