{#- What makes answers comparable. Labels from two such populations are different labels. -#}
{% macro population_columns() %}
    {{ return(['model', 'prompt_template', 'chunking_version']) }}
{% endmacro %}


{% macro negative_outcomes() %}
    {{ return(['abandoned', 'edited', 'reasked']) }}
{% endmacro %}


{#- Whole millionths add up to the same number in any order and on any warehouse. -#}
{% macro millionths(expression) -%}
    cast(floor(({{ expression }}) * 1000000 + 0.5) as bigint)
{%- endmacro %}


{#- The columns of both public views of pairs, given `pairs` and `texts`. -#}
{% macro pair_columns() -%}
    pairs.kind,
    pairs.query_id,
    texts.context,
    texts.query,
    pairs.preferred_doc_id,
    pairs.other_doc_id,
    pairs.weight,
    {{ as_text(query_split('pairs.query_id')) }} as split,
    pairs.model,
    pairs.prompt_template,
    pairs.chunking_version
{%- endmacro %}


{#- True for the rows of judgments__int_support that may enter a click pair. -#}
{% macro is_pairable() -%}
    source = 'clicks' and {{ setting('click_pairs') }} and coalesce(withheld_reason, '')
        not in ('too_few_users', 'placeholder_query', 'clocks_disagree', 'ids_differ')
{%- endmacro %}
