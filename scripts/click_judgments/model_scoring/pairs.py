"""Which pairs to score: the runs' top results, and labelled pairs to calibrate on."""

from click_judgments.evaluation.request import Labels
from click_judgments.exports.search_tools import NOT_TEXT
from click_judgments.rendering.sql_models import Models
from click_judgments.warehouse import Row

MOST_FROM_OTHER_QUERIES = 2000
WANTED = """
    with labelled as (
        select distinct query_id, context, query, doc_id
        from {{ ref('judgments__int_trusted_labels') }}
    ),

    known as (
        select query_id, min(context) as context, min(query) as query from labelled group by 1
    ),

    -- A TREC run names a query by our id, and a log may know it by a hash.
    spelt as (
        select
            coalesce(by_id.query_id, by_hash.query_id, results.query_id) as query_id,
            [results.query_id, hashed_id, normalised_hashed_id, by_id.query_id] as ids,
            coalesce(by_id.context, results.context) as context,
            if(by_id.query_id is null, {{ normalised_query('results.query') }}, by_id.query)
                as query,
            doc_id
        from {{ ref('judgments__int_run_results') }} as results
        left join known as by_id on is_trec and results.query = by_id.query_id::varchar
        left join known as by_hash on hashed_id = by_hash.query_id
        where outcome = 'used' and position <= $depth
    ),

    -- An alias may be rare, so the text of its pool is scored in its place. Where that is only a
    -- hash, the alias stands for itself.
    results as (
        select
            coalesce(aliases.query_id, spelt.query_id) as query_id,
            coalesce(not regexp_full_match(aliases.query, $not_text), false) as is_pooled,
            if(is_pooled, [aliases.query_id], ids) as ids,
            context,
            if(is_pooled, aliases.query, spelt.query) as query,
            doc_id
        from spelt
        left join ({{ aliases() }}) as aliases on spelt.query_id = alias_id
    ),

    asked as (
        select distinct on (query_id) query_id, ids, context, query from results order by all
    ),

    wanted as (
        select *, 1 as turn from results
        union all by name
        select asked.*, doc_id, 2 as turn from labelled inner join asked using (query_id)
        union all by name
        (
            select *, [query_id] as ids, 3 as turn from labelled
            anti join asked using (query_id)
            order by query_id, doc_id
            limit $others
        )
    )

    select context, query, doc_id, list_distinct(flatten(list(ids))) as ids
    from wanted
    where not regexp_full_match(query, $not_text)
    group by context, query, doc_id
    order by min(turn), context, query, doc_id
"""


def wanted(models: Models, labels: Labels, depth: int) -> list[Row]:
    limits = {"depth": depth, "others": MOST_FROM_OTHER_QUERIES, "not_text": NOT_TEXT.pattern}
    pairs = models.rows(WANTED, limits)
    private = labels.private_texts(pairs)
    return [pair | {"is_private": pair["query"] in private} for pair in pairs]
