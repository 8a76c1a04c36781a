-- The cited documents whose answers were most often abandoned, edited or asked again.
select *, described(named_queries.context, signals.doc_id) as document
from named_queries
inner join judgments__citation_signals as signals using (query_id, context, query)
where source = 'citations' and negative_share > 0 and citing_answers >= 5
order by negative_share ** 2 * citing_answers desc, place, doc_id
limit 8
