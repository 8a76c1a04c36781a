-- How much of what the last run saw has a grade, and why the rest has none.
with outcomes as (
    select
        source,
        coalesce(withheld_reason, 'graded') as outcome,
        count(*) as pairs,
        count(distinct query_id) as queries,
        {{ total('impressions') }} as impressions
    from {{ ref('judgments__candidates') }}
    group by 1, 2
)

select
    *,
    {{ ratio('pairs', 'sum(pairs) over (partition by source)') }} as share_of_pairs,
    {{ ratio('impressions', 'sum(impressions) over (partition by source)') }} as share_of_traffic
from outcomes
order by source desc, impressions desc, outcome asc
