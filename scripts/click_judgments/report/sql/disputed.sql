-- The best-known documents that users and the agent judge differently.
select
    named.query,
    named.context,
    named.source,
    named.place,
    disagreements.doc_id,
    described(named.context, disagreements.doc_id) as document,
    disagreements.click_grade,
    disagreements.citation_grade
from judgments__source_disagreements as disagreements
inner join named_queries as named
    on disagreements.query_id = named.query_id and named.source = 'clicks'
where disagreements.is_supported
order by disagreements.impressions desc, named.place, disagreements.doc_id
limit 8
