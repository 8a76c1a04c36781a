{{ scratch(enabled=has_input('retrievals')) }}
-- Each row of the retrievals, in its place in its answer, with whether it is used.
with placed as (
    select
        answers.answer_key,
        retrievals.answer_id,
        answers.query_id,
        {{ day_of('retrievals.answered_at') }} as day,
        retrievals.chunk_id,
        coalesce(retrievals.parent_id, retrievals.chunk_id) as doc_id,
        retrievals.position + answers.position_shift as position,
        coalesce(retrievals.original_position, retrievals.position) + answers.position_shift
            as original_position,
        retrievals.cited,
        answers.outcome,
        retrievals.fault,
        retrievals.detail
    from {{ ref('judgments__stg_retrievals') }} as retrievals
    left join {{ ref('judgments__int_answers') }} as answers
        on
            {{ fast_hash('retrievals.answer_id, retrievals.context, retrievals.query') }}
            = answers.answer_key
            and retrievals.fault is null
),

-- A chunk that is logged twice stands at its best place, and is cited if either row says so.
numbered as (
    select
        *,
        bool_or(cited) over (partition by answer_key, doc_id, chunk_id) as is_cited,
        row_number() over (
            partition by answer_key, doc_id, chunk_id order by position, original_position
        ) as appearance
    from placed
)

select
    answer_key,
    answer_id,
    query_id,
    day,
    chunk_id,
    doc_id,
    position,
    original_position,
    is_cited,
    case when fault is not null then fault when appearance > 1 then 'duplicate' else outcome end
        as outcome,
    fault is not null or outcome in ('missing_query', 'bad_position') as is_fault,
    detail
from numbered
