-- The only query text that may reach the page: that of the window's `common_queries`.
-- `place` orders the searchable view. A query that never found anything has none.
create or replace temporary table named_queries as
with shown as (
    select
        source,
        query_id,
        any_value(context) as context,
        any_value(query) as query,
        count(*) as documents,
        count(grade) as grades
    from judgments__candidates
    where query is not null
    group by source, query_id
),

listed as (
    select
        shown.*,
        totals.requests,
        row_number() over (
            order by shown.grades = 0, totals.requests desc, shown.source desc, shown.query_id
        ) as place
    from shown
    inner join judgments__int_query_totals as totals using (source, query_id)
    where query_id in (select query_id from common_queries)
),

health as (
    select * from judgments__query_health
    where query_id in (select query_id from common_queries)
)

select
    source,
    query_id,
    coalesce(listed.context, health.context) as context,
    coalesce(listed.query, health.query) as query,
    coalesce(health.requests, listed.requests) as requests,
    listed.documents,
    listed.grades,
    listed.place,
    health.traffic_share,
    health.satisfied_rate,
    health.no_result_rate,
    health.live_ndcg,
    health.missed_clicks
from listed
full join health using (source, query_id)
