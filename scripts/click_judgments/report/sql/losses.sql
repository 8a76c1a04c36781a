-- Names the queries on which each ranker loses most. A rare query keeps its row, unnamed.
select run_id, baseline_value, value, value - baseline_value as change, named.*
from losses
left join (select distinct on (query_id) * from named_queries order by place) as named
    on losses.query_id::bigint = named.query_id
order by run_id, change, losses.query_id::bigint
