{{ view(enabled=has_input('retrievals')) }}
-- One row per population of answers: a model, prompt template and chunking. Each is set beside the
-- reference (the one in use, or else the largest) on the questions and documents that both had.
with answers as (
    select
        *,
        dense_rank() over (order by model, prompt_template, chunking_version) as population
    from {{ ref_in_view('judgments__int_answers') }}
    where is_in_window
),

populations as (
    select
        population,
        model,
        prompt_template,
        chunking_version,
        bool_or(is_chosen_population) as is_used,
        count(*) as answers,
        min(answered_at) as first_answered_at,
        max(answered_at) as last_answered_at,
        {{ ratio('sum(cited_chunks)', 'sum(chunks)') }} as citation_rate,
        {{ ratio(count_where('cited_chunks = 0'), 'count(*)') }} as cites_nothing_share,
        {{ ratio(count_where(is_one_of('outcome', negative_outcomes())), 'count(*)') }}
            as negative_share,
        row_number() over (
            order by
                bool_or(is_chosen_population) desc, count(*) desc,
                {% for name in population_columns() %}
                {{ dialect().byte_order(name) }} asc nulls last,
                {% endfor %}
                population asc
        ) = 1 as is_reference
    from answers
    group by population, model, prompt_template, chunking_version
),

rates as (
    select
        answers.population,
        answer_docs.query_id,
        answer_docs.doc_id,
        {{ ratio(count_where('answer_docs.is_cited'), 'count(*)') }} as rate,
        nullif(count(*) - 1, 0) as degrees
    from {{ ref_in_view('judgments__int_answer_docs') }} as answer_docs
    inner join answers using (answer_key)
    where answers.is_informative
    group by 1, 2, 3
),

compared as (
    select
        own.population,
        count(*) as shared_documents,
        avg(own.rate * (1 - other.rate) + other.rate * (1 - own.rate)) as disagreement,
        -- What sampling alone adds to a squared difference is taken off.
        avg(
            power(own.rate - other.rate, 2) - own.rate * (1 - own.rate) / own.degrees
            - other.rate * (1 - other.rate) / other.degrees
        ) as squared_drift
    from rates as own
    inner join rates as other using (query_id, doc_id)
    inner join populations on other.population = populations.population and populations.is_reference
    where own.population <> other.population
    group by own.population
)

select
    model,
    prompt_template,
    chunking_version,
    is_used,
    is_reference,
    answers,
    first_answered_at,
    last_answered_at,
    citation_rate,
    cites_nothing_share,
    negative_share,
    shared_documents,
    disagreement,
    case when squared_drift < 0 then 0 else sqrt(squared_drift) end as drift
from populations
left join compared using (population)
