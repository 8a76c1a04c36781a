{#- `table` for DuckDB, in one statement. dbt's own takes four, to rename and drop; over some sixty
    small models that is a quarter of a nightly run. -#}
{% materialization judgments_table, adapter='duckdb' %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing is not none and not existing.is_table %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}

    {% if pre_hooks %}
        {{ run_hooks(pre_hooks, inside_transaction=false) }}
        {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% endif %}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
    {% call statement('main') %}
        create or replace table {{ table }} as {{ sql }}
    {% endcall %}
    {% do persist_docs(table, model) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{% materialization judgments_table, adapter='postgres' %}
    {% do plan_for_bulk() %}
    {% set built = materialization_table_default() %}
    {% do analyse(this) %}
    {% do adapter.commit() %}
    {{ return(built) }}
{% endmaterialization %}
