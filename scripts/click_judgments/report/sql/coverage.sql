-- What became of the pairs shown, by how often their query was asked: 1-9 times, 10-99, ...
select
    source,
    10 ** (length(totals.requests::text) - 1) as band,
    coalesce(withheld_reason, 'graded') as outcome,
    count(*) as pairs,
    sum(candidates.impressions) as impressions
from judgments__candidates as candidates
inner join judgments__int_query_totals as totals using (source, query_id)
group by all
order by all
