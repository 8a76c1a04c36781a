{#- A ledger is a table that no dbt flag rebuilds or empties: it holds what raw logs may no longer
    give. `meta.replaces` says what the model's rows take the place of:

      nothing      they are appended (the default)
      days         the days that this run recounts
      everything   the whole table, which the model itself reads -#}
{% materialization judgments_ledger, default %}
    {% set ledger = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set replaces = (config.get('meta') or {}).get('replaces', 'nothing') %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}

    {% do plan_for_bulk() %}
    {% set rows = 'select * from (\n' ~ sql ~ '\n) as new_rows where false' if is_dry_run() else sql %}
    {% do adapter.dispatch('judgments_write_ledger', 'click_judgments')(
        ledger, rows, existing is none, 'nothing' if is_dry_run() else replaces) %}

    {% do analyse(ledger) %}
    {% do apply_grants(ledger, config.get('grants'), should_revoke=existing is not none) %}
    {% do persist_docs(ledger, model) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [ledger]}) }}
{% endmaterialization %}


{#- One transaction, so that a killed run leaves the ledger as it was. -#}
{% macro default__judgments_write_ledger(ledger, rows, is_new, replaces) %}
    {% set parts = batches(rows) %}
    {% call statement('main') %}
        {% if is_new %}
            create table {{ ledger }} as {{ parts[0] }}
        {% elif replaces == 'everything' %}
            create temporary table judgments__replacement as {{ rows }};
            delete from {{ ledger }};
            insert into {{ ledger }} select * from judgments__replacement;
            drop table judgments__replacement
        {% else %}
            {% if replaces == 'days' %}
                delete from {{ ledger }}
                where day in (select day from {{ relation_of('judgments__days') }} where is_recounted);
            {% endif %}
            insert into {{ ledger }} {{ parts[0] }}
        {% endif %}
        {% for part in parts[1:] %}
            ; insert into {{ ledger }} {{ part }}
        {% endfor %}
    {% endcall %}
{% endmacro %}


{% macro finish_interrupted_writes() %}
    {% if is_writing() %}
        {% do adapter.dispatch('judgments_finish_interrupted_writes', 'click_judgments')() %}
    {% endif %}
{% endmacro %}


{% macro default__judgments_finish_interrupted_writes() %}
{% endmacro %}


{#- Declares the model a ledger. A host's `+materialized` outranks a package's own, and would
    rebuild the table from this run's rows alone, so that stops the run here. -#}
{% macro ledger(replaces='nothing') %}
    {% do config(materialized='judgments_ledger', tags=['judgments_ledger'], meta={'replaces': replaces}) %}
    {% if is_writing() and model.resource_type == 'model' %}
        {% for node in ledgers() if node.config.materialized != 'judgments_ledger' %}
            {% do stop(node.name ~ " keeps history that '+materialized: " ~ node.config.materialized
                ~ "' would erase. In dbt_project.yml, move that line from directly under `models:`"
                ~ " to under your own project's name.") %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro ledgers() %}
    {% set found = [] %}
    {% for node in graph.nodes.values() if node.resource_type == 'model'
        and node.package_name == 'click_judgments' and 'judgments_ledger' in node.tags %}
        {% do found.append(node) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro is_writing() %}
    {{ return(execute and flags.WHICH in ['build', 'run', 'retry']) }}
{% endmacro %}


{% macro is_dry_run() %}
    {{ return(invocation_args_dict.get('empty') or invocation_args_dict.get('sample')) }}
{% endmacro %}
