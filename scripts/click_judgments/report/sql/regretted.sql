-- The cited documents whose answers were most often abandoned, edited or asked again.
select
    named.query,
    named.context,
    named.source,
    named.place,
    signals.doc_id,
    described(named.context, signals.doc_id) as document,
    signals.citing_answers,
    signals.negative_share
from judgments__citation_signals as signals
inner join named_queries as named
    on signals.query_id = named.query_id and named.source = 'citations'
where signals.negative_share > 0 and signals.citing_answers >= 5
order by
    signals.negative_share ** 2 * signals.citing_answers desc,
    named.place, signals.doc_id
limit 8
