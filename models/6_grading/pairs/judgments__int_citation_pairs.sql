{{ config(materialized='ephemeral', enabled=has_input('retrievals')) }}
-- Each cited document is preferred to each uncited one of the same answer, and counts for more
-- where the agent seldom looks.
{% set pair = 'query_id, preferred_doc_id, other_doc_id' %}
with answer_docs as (
    select * from {{ ref('judgments__int_answer_docs') }}
    where outcome = 'used'
),

by_population as (
    select
        {{ pooled_id('cited') }} as query_id,
        cited.doc_id as preferred_doc_id,
        uncited.doc_id as other_doc_id,
        answers.model,
        answers.prompt_template,
        answers.chunking_version,
        sum({{ millionths('1 / curve.propensity') }}) as strength
    from answer_docs as cited
    inner join answer_docs as uncited using (answer_key)
    inner join {{ ref('judgments__int_answers') }} as answers using (answer_key)
    inner join {{ ref('judgments__propensities') }} as curve
        on cited.position = curve.position and curve.source = 'citations' and curve.is_used
    {{ join_aliases('cited') }}
    where cited.is_cited and not uncited.is_cited
    group by 1, 2, 3, 4, 5, 6
),

named_once as (
    select
        {{ pair }},
        {% for name in population_columns() %}
        case
            when row_number() over (partition by {{ pair }}, {{ name }} order by strength) = 1
                then {{ name }}
        end as {{ name }},
        {% endfor %}
        strength
    from by_population
)

select
    {% for name in population_columns() %}
    nullif({{ dialect().join_sorted(name, dialect().byte_order(name)) }}, '') as {{ name }},
    {% endfor %}
    'citation' as kind,
    {{ pair }},
    {{ ratio('sum(strength)', 1000000) }} as strength
from named_once
group by {{ pair }}
