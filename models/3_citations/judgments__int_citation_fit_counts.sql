{{ config(materialized='ephemeral', enabled=has_input('retrievals')) }}
-- The agent's curve is learnt from chunks, since a parent has no one position. Most questions are
-- asked once, so `swaps` pools them: after a shuffle, the chunks that the retriever had ranked
-- third are equally good wherever they landed. Lists of another length or agent are kept apart.
with chunks as (
    select * from {{ ref('judgments__int_answer_chunks') }}
    where outcome = 'used'
),

{% set population = ", coalesce(answers.model, ''), coalesce(answers.prompt_template, ''), "
    ~ "coalesce(answers.chunking_version, '')" %}
paired as (
    {% for method, pair, condition in [
        ('em', 'chunks.query_id, chunks.doc_id, chunks.chunk_id', 'true'),
        ('swaps', 'chunks.original_position, answers.chunks, answers.context', 'answers.is_shuffled'),
    ] %}
    select
        {{ quoted(method) }} as method,
        {{ fast_hash(pair ~ population) }} as pair_key,
        chunks.position,
        chunks.is_cited
    from chunks
    inner join {{ ref('judgments__int_answers') }} as answers using (answer_key)
    where {{ condition }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

cells as (
    select
        method,
        pair_key,
        position,
        count(*) as impressions,
        {{ count_where('is_cited') }} as clicks,
        count(*) over (partition by method, pair_key) as places,
        sum({{ count_where('is_cited') }}) over (partition by method, pair_key) as pair_citations,
        sum({{ count_where('is_cited') }}) over (partition by method) as citations
    from paired
    group by method, pair_key, position
)

select
    'citations' as source,
    method,
    pair_key,
    'all' as segment,
    0 as page_offset,
    position,
    impressions,
    clicks,
    false as is_held_out
from cells
where places > 1 and pair_citations > 0 and citations >= {{ min_clicks_to_fit() }}
