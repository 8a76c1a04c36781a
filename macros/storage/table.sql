{#- `table` for DuckDB, in one statement. dbt's own takes four, to rename and drop, and so does its
    `view`. Over many small models that is a quarter of a nightly run. -#}
{% materialization judgments_table, adapter='duckdb' %}
    {{ return(create_or_replace('table', sql)) }}
{% endmaterialization %}


{#- `before` is a statement that must come first. -#}
{% macro create_or_replace(kind, query, before='') %}
    {% do guard_warehouse() %}
    {% set relation, existing = this.incorporate(type=kind), load_cached_relation(this) %}
    {% if existing is not none and existing.type != kind %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do run_hooks(pre_hooks, inside_transaction=true) %}
    {% call statement('main') %}
        {{ before }} create or replace {{ kind }} {{ relation }} as {{ query }}
    {% endcall %}
    {#- Asking the result spares a second planning of its SQL. A breach rolls it back. -#}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent('select * from ' ~ relation) %}
    {% endif %}
    {% do persist_docs(relation, model) %}
    {% do run_hooks(post_hooks, inside_transaction=true) %}
    {% do adapter.commit() %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{% materialization judgments_view, adapter='duckdb' %}
    {{ return(create_or_replace('view', sql)) }}
{% endmaterialization %}


{#- Declares the model a view, with any other config. -#}
{% macro view() %}
    {% do config(materialized='judgments_view' if target.type == 'duckdb' else 'view', **kwargs) %}
{% endmacro %}


{% materialization judgments_table, adapter='postgres' %}
    {% do guard_warehouse() %}
    {% do plan_for_bulk() %}
    {% set built = materialization_table_default() %}
    {% do analyse(this) %}
    {% do adapter.commit() %}
    {{ return(built) }}
{% endmaterialization %}
