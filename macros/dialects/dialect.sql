{#- What each warehouse spells its own way, as `dialect().median('grade')` or `dialect().text`.
    A new warehouse needs one file like its neighbours here. -#}
{% macro dialect() %}
    {{ return(adapter.dispatch('judgments_dialect', 'click_judgments')()) }}
{% endmacro %}


{% macro default__judgments_dialect() %}
    {% do stop('it runs on DuckDB, Postgres and Spark, not on ' ~ target.type ~ '.') %}
{% endmacro %}
