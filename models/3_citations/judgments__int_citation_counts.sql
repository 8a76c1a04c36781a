{{ config(materialized='ephemeral', enabled=has_input('retrievals')) }}
-- How often each document was given to the agent and cited, by question and place.
with answer_docs as (
    select * from {{ ref('judgments__int_answer_docs') }}
    where outcome = 'used'
),

answers as (
    select * from {{ ref('judgments__int_answers') }}
),

marked as (
    select
        answer_docs.*,
        {{ user_bits('answers.user_hash') }}
    from answer_docs
    inner join answers on answer_docs.answer_key = answers.answer_key
)

select
    marked.query_id,
    marked.doc_id,
    marked.position,
    marked.original_position,
    count(*) as given,
    {{ count_where('marked.is_cited') }} as citations,
    {{ merged_users() }}
from marked
group by 1, 2, 3, 4
