{{ view(enabled=has_input('retrievals')) }}
-- Each question and cited document, with the signs that its citations went wrong or piled up.
with counted as (
    select
        {{ pooled_id('answer_docs') }} as query_id,
        answer_docs.doc_id,
        count(*) as citing_answers,
        {% for outcome in negative_outcomes() %}
        {{ count_where('answers.outcome = ' ~ quoted(outcome)) }} as {{ outcome }},
        {% endfor %}
        {{ ratio(count_where(is_one_of('answers.outcome', negative_outcomes())), 'count(*)') }}
            as negative_share,
        {{ total('answer_docs.cited_chunks') }} as cited_chunks,
        {{ count_where('answer_docs.cited_chunks > 1') }} as piled_answers,
        {{ ratio('sum(answer_docs.cited_chunks)', 'sum(answers.cited_chunks)') }}
            as share_of_citations
    from {{ ref_in_view('judgments__int_answer_docs') }} as answer_docs
    inner join {{ ref_in_view('judgments__int_answers') }} as answers using (answer_key)
    {{ join_aliases('answer_docs') }}
    where answer_docs.is_cited and answers.is_chosen_population
    group by 1, 2
)

select
    texts.context,
    texts.query,
    counted.*
from counted
{{ join_query_texts() }}
