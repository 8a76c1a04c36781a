{#- A ledger is a table that no dbt flag rebuilds or empties: it holds what raw logs may no longer
    give. Rows go in by column name, and a column that the model has gained is added, null for the
    older rows. `meta.replaces` says what the model's rows take the place of:

      nothing      they are appended (the default)
      days         the days that this run recounts
      everything   the whole table, which the model itself reads -#}
{% materialization judgments_ledger, default %}
    {% set ledger = this.incorporate(type='table') %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}

    {% do plan_for_bulk() %}
    {% set existing = load_cached_relation(this) %}
    {% set write = adapter.dispatch('judgments_write_ledger', 'click_judgments') %}
    {% set is_allowed = may_write_ledger() %}
    {% if existing is none %}
        {% do write(ledger, sql if is_allowed else without_rows(sql), none, 'nothing') %}
    {% elif is_allowed %}
        {#- A retry must not write a build's rows twice. -#}
        {% set rows = 'select * from (\n%s\n) as new_rows where build_id > (select coalesce(max(build_id), 0) from %s)'
            % (sql, ledger) if config.get('meta').publishes and is_retry() else sql %}
        {% do write(ledger, rows, gain_columns(ledger, sql), config.get('meta').replaces) %}
    {% else %}
        {% do gain_columns(ledger, sql) if existing.is_table %}
        {% do store_raw_result('main', message='left as it was', code='OK', rows_affected=0) %}
    {% endif %}

    {% if existing is none or existing.is_table %}
        {% do analyse(ledger) %}
        {% do apply_grants(ledger, config.get('grants'), should_revoke=existing is not none) %}
        {% do persist_docs(ledger, model) %}
    {% endif %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [existing or ledger]}) }}
{% endmaterialization %}


{#- Declares the model a ledger. One that `publishes` is written only by a run that also records
    its end. A host's `+materialized` outranks a package's own, and would rebuild the table from
    this run's rows alone, so that stops the run here. -#}
{% macro ledger(replaces='nothing', publishes=false) %}
    {% do config(materialized='judgments_ledger', tags=['judgments_ledger'],
        pre_hook='{{ click_judgments.guard_warehouse() }}',
        enabled=replaces != 'days' or has_click_log(), meta={'replaces': replaces, 'publishes': publishes}) %}
    {% if is_writing() and model.resource_type == 'model' %}
        {% for node in our_models('judgments_ledger') if node.config.materialized != 'judgments_ledger' %}
            {% do stop(node.name ~ " keeps history that '+materialized: " ~ node.config.materialized
                ~ "' would erase. In dbt_project.yml, move that line from directly under `models:`"
                ~ " to under your own project's name.") %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{#- The ledgers that exist. They go by name, since a run without a source's input disables its
    models and keeps its tables. The list of counted days comes after the days' own tables. -#}
{% macro built_ledgers(only_days=false) %}
    {% set names = 'daily_audit daily_counts daily_queries daily_weights daily_experiments counted_days' ~ ('' if only_days
        else ' builds erasures retractions query_texts seen_texts stored_labels stored_pairs
            stored_changes versions pair_versions finished_runs') %}
    {% set found = [] %}
    {% for name in names.split() if is_built('judgments__' ~ name) %}
        {% do found.append('judgments__' ~ name) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{#- Adds the columns that the rows have and the ledger lacks. Gives the names of the rows' columns. -#}
{% macro gain_columns(ledger, rows) %}
    {% set view = ledger.identifier ~ '__rows' %}
    {% call statement() %} create or replace temporary view {{ view }} as {{ rows }} {% endcall %}
    {% set wanted, present = column_types(view), column_types(ledger) %}
    {% call statement() %} drop view {{ view }} {% endcall %}
    {% for name, type in wanted.items() if name not in present %}
        {% call statement() %} alter table {{ ledger }} add column {{ name }} {{ type }} {% endcall %}
    {% endfor %}
    {{ return(wanted | list) }}
{% endmacro %}


{#- One transaction, so that a killed run leaves the ledger as it was. `columns` is none for a
    ledger that does not exist yet. -#}
{% macro default__judgments_write_ledger(ledger, rows, columns, replaces) %}
    {% set parts = batches(rows) %}
    {% set insert = 'insert into ' ~ ledger ~ (' (' ~ columns | join(', ') ~ ')' if columns else '') %}
    {% call statement('main') %}
        {% if columns is none %}
            create table {{ ledger }} as {{ parts[0] }}
        {% elif replaces == 'everything' %}
            create temporary table judgments__replacement as {{ rows }};
            delete from {{ ledger }};
            {{ insert }} select * from judgments__replacement;
            drop table judgments__replacement
        {% else %}
            {% if replaces == 'days' %}
                delete from {{ ledger }}
                where day in (select day from {{ relation_of('judgments__days') }} where is_recounted);
            {% endif %}
            {{ insert }} {{ parts[0] }}
        {% endif %}
        {% for part in parts[1:] %}
            ; {{ insert }} {{ part }}
        {% endfor %}
    {% endcall %}
{% endmacro %}


{% macro update_rows(table, values, condition) %}
    {% if target.type == 'spark' %}
        {{ return(update_by_rewriting(table, values, condition)) }}
    {% endif %}
    {% call statement() %}
        update {{ table }} set {{ values.items() | map('join', ' = ') | join(', ') }} where {{ condition }}
    {% endcall %}
{% endmacro %}


{% macro delete_rows(table, condition) %}
    {% if target.type == 'spark' %}
        {{ return(delete_by_rewriting(table, condition)) }}
    {% endif %}
    {% call statement() %} delete from {{ table }} where {{ condition }} {% endcall %}
{% endmacro %}
