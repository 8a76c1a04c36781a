{#- What each warehouse spells its own way when reading input; `dialect()` holds the rest. -#}
{% macro input_dialect() %}
    {{ return(adapter.dispatch('judgments_input_dialect', 'click_judgments')()) }}
{% endmacro %}


{% macro default__judgments_input_dialect() %}
    {{ return(dialect()) }}
{% endmacro %}
