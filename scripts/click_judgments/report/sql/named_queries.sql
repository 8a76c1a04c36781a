-- The only query text that may reach the page: what enough users asked within the window.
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
)

select
    shown.*,
    totals.requests,
    row_number() over (
        order by shown.grades = 0, totals.requests desc, shown.source desc, shown.query_id
    ) as place
from shown
inner join judgments__int_query_totals as totals using (source, query_id)
where totals.users >= $min_users
