{#- What each warehouse spells its own way when reading input; `dialect()` holds the rest. -#}
{% macro input_dialect() %}
    {{ return(adapter.dispatch('judgments_input_dialect', 'click_judgments')()) }}
{% endmacro %}


{% macro default__judgments_input_dialect() %}
    {{ return(dialect()) }}
{% endmacro %}


{#- What Postgres and Spark spell alike. -#}
{% macro standard_input_dialect() %}
    {{ return({
        'trim': 'btrim({0}, {1})'.format,
        'is_surely_trimmed': 'false'.format,
        'is_surely_filled': "trim({0}) <> ''".format,
        'unless_blank': "case when trim({0}) <> '' then {0} end".format,
        'bytes': 'octet_length({0})'.format,
    }) }}
{% endmacro %}
