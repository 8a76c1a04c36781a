{#- `table` for DuckDB, in one statement. dbt's own takes four, to rename and drop; over many
    small models that is a quarter of a nightly run. -#}
{% materialization judgments_table, adapter='duckdb' %}
    {% do guard_warehouse() %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing is not none and not existing.is_table %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}

    {% if pre_hooks %}
        {{ run_hooks(pre_hooks, inside_transaction=false) }}
        {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% endif %}
    {% call statement('main') %}
        create or replace table {{ table }} as {{ sql }}
    {% endcall %}
    {#- Asking the table spares a second planning of its SQL. A breach rolls the table back. -#}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent('select * from ' ~ table) %}
    {% endif %}
    {% do persist_docs(table, model) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{% materialization judgments_table, adapter='postgres' %}
    {% do guard_warehouse() %}
    {% do plan_for_bulk() %}
    {% set built = materialization_table_default() %}
    {% do analyse(this) %}
    {% do adapter.commit() %}
    {{ return(built) }}
{% endmaterialization %}
