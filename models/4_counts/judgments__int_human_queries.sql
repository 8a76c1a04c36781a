{{ enabled_with('human_grades') }}
-- Each sound human grade with its query identified. It outlasts the staged rows, so that a partial
-- build can grade again.
with grades as (
    select * from {{ ref('judgments__stg_human_grades') }}
    where fault is null
)

select
    coalesce(anchor_set, 'default') as anchor_set,
    source,
    query_id,
    context,
    {{ text_or_mark('normalised_query', 'query_id') }} as query,
    doc_id,
    rater,
    grade
from ({{ with_query_id('grades', ref('judgments__query_texts')) }}) as identified
