{{ enabled_with('model_scores') }}
-- Each model's score of each query and document: the midpoint, if it was given several.
with spellings as (
    select distinct
        context,
        query
    from {{ ref('judgments__stg_model_scores') }}
    where fault is null
),

queries as (
    {{ with_query_id('spellings', ref('judgments__query_texts')) }}
)

select
    scores.model,
    queries.query_id,
    scores.doc_id,
    min(queries.context) as context,
    min({{ text_or_mark('queries.normalised_query', 'queries.query_id') }}) as query,
    (min(scores.score) + max(scores.score)) / 2 as score
from {{ ref('judgments__stg_model_scores') }} as scores
inner join queries using (context, query)
where scores.fault is null
group by 1, 2, 3
