{#- What each warehouse spells its own way, as `dialect().median('grade')` or `dialect().text`.
    A new warehouse needs one file like its neighbours here. -#}
{% macro dialect() %}
    {#- Dispatch alone would take an adapter that builds on one of these, such as databricks. -#}
    {% if target.type not in ['duckdb', 'postgres', 'spark'] %}
        {% do stop(target.type ~ ' is not supported. It runs on DuckDB, Postgres and Spark.') %}
    {% endif %}
    {{ return(adapter.dispatch('judgments_dialect', 'click_judgments')()) }}
{% endmacro %}
