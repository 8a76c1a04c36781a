-- The best-known documents that users and the agent judge differently.
select *, described(named_queries.context, disagreements.doc_id) as document
from named_queries
inner join judgments__source_disagreements as disagreements using (query_id, context, query)
where source = 'clicks' and is_supported
order by impressions desc, place, doc_id
limit 8
