{{ config(materialized='ephemeral') }}
with answer_docs as (
    select * from {{ ref('judgments__answer_docs') }}
    where outcome = 'used'
),

answers as (
    select * from {{ ref('judgments__answers') }}
),

marked as (
    select
        answer_docs.*,
        {{ user_bits('answers.user_hash') }}
    from answer_docs
    inner join answers on answer_docs.answer_key = answers.answer_key
)

select
    query_id,
    doc_id,
    position,
    original_position,
    count(*) as given,
    {{ count_where('is_cited') }} as citations,
    {{ merged_users('marked') }}
from marked
group by query_id, doc_id, position, original_position
