-- The only query text that may reach the page: that of the window's `common_queries`.
-- `place` orders the searchable view. A query that never found anything has none.
create or replace temporary table named_queries as
with listed as (
    select
        source,
        query_id,
        shown.context,
        shown.query,
        totals.requests as shown_requests,
        count(*) as documents,
        count(grade) as grades,
        row_number() over (order by grades = 0, shown_requests desc, source desc, query_id) as place
    from judgments__candidates as shown
    inner join judgments__int_query_totals as totals using (source, query_id)
    where shown.query is not null and query_id in (select query_id from common_queries)
    group by 1, 2, 3, 4, 5
)

select * replace (coalesce(requests, shown_requests) as requests)
from listed
full join judgments__query_health using (source, query_id, context, query)
where query_id in (select query_id from common_queries)
