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
    pairs.{{ population_columns() | join(', pairs.') }}
{%- endmacro %}


{#- Pair versions with `is_retracted` (by name) and `is_current`. A version also falls with the
    grades that were made from the same evidence. -#}
{% macro pair_version_states(versions, retractions) -%}
select
    *,
    coalesce(version = max(case when is_standing then version end) over (partition by source), false)
        as is_current
from (
    select
        made.*,
        own.version is not null as is_retracted,
        own.version is null and of_labels.version is null as is_standing
    from {{ versions }} as made
    left join (select distinct source, version from {{ retractions }}) as own
        on
            own.source = case when made.source = 'clicks' then 'click_pairs' else 'citation_pairs' end
            and made.version = own.version
    left join (select distinct source, version from {{ retractions }}) as of_labels
        on made.source = of_labels.source and made.label_version = of_labels.version
) as judged
{%- endmacro %}


{#- True for the rows of judgments__candidates that may enter a click pair. -#}
{% macro is_pairable() -%}
    source = 'clicks' and evidence >= {{ setting('min_evidence') }}
    and coalesce(withheld_reason, '') <> 'too_few_users' and {{ setting('click_pairs') | lower }}
{%- endmacro %}
