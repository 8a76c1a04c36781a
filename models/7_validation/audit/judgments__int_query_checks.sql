-- One row if queries look as if they were logged before they were decoded.
-- A plus may be meant, as in `c++`, so such a query counts only if its plain form was asked too.
select
    {{ finding('encoded_queries', '<count(*)> queries look URL-encoded, with + or %20 for a space,
        and are graded apart from their plain spelling. Decode queries before they are logged.',
        source=quoted((given_sources() + ['clicks'])[0])) }}
from {{ ref('judgments__query_texts') }} as texts
left join {{ ref('judgments__query_texts') }} as plain
    on texts.context = plain.context and replace(texts.query, '+', ' ') = plain.query
where
    replace(texts.query, '%20', '') <> texts.query
    or (texts.query like '%+%' and plain.query_id is not null)
having count(*) > 0
