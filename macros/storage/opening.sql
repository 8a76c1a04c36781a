{#- Runs before each ledger and table is written. All descend from judgments__builds, so where that is part of the
    run its checks speak for all. -#}
{% macro guard_warehouse() %}
    {% if execute and flags.WHICH == 'clone' %}
        {% set existing = load_relation(this) %}
        {% do stop_if('judgments_ledger' in model.tags and existing is not none and existing.is_table,
            'a clone would erase the history in ' ~ this ~ '. If that schema is only a copy,'
            ~ ' drop it first.') %}
    {% elif is_writing() and model.name == 'judgments__builds' %}
        {% do refuse_foreign_warehouse() %}
        {% if not is_dry_run() %}
            {% do refuse_one_task_per_model() %}
            {% do open_ledgers() %}
            {% do discard_demo() %}
            {% do migrate() %}
            {% do drop_unused_tables() if not is_partial_run() %}
        {% endif %}
    {% elif is_writing() and not is_selected('judgments__builds') %}
        {% do refuse_foreign_warehouse() %}
    {% endif %}
{% endmacro %}


{% macro refuse_foreign_warehouse() %}
    {% do refuse_newer_format() %}
    {% do refuse_demo_over_history() %}
{% endmacro %}


{#- What an operation does before it changes a ledger. -#}
{% macro open_for_operation() %}
    {% do stop_if(not is_built('judgments__builds'),
        'nothing has been built here.') %}
    {% do refuse_newer_format() %}
    {% do open_ledgers() %}
{% endmacro %}


{% macro open_ledgers() %}
    {% do finish_interrupted_rewrites() if target.type == 'spark' %}
    {#- `dbt clone` leaves views of the other schema's tables, and Postgres writes through a view. -#}
    {% for name in built_ledgers() if load_relation(relation_of(name)).is_view %}
        {% do replace_view_with_copy(relation_of(name)) %}
    {% endfor %}
{% endmacro %}


{#- The seed's post-hook. dbt refuses to load a seed over the view that a clone leaves. -#}
{% macro copy_cloned_seed() %}
    {% if execute and flags.WHICH == 'clone' and not can_clone_table() %}
        {% do replace_view_with_copy(this.incorporate(type='table')) %}
    {% endif %}
{% endmacro %}


{% macro replace_view_with_copy(table) %}
    {% set copy = make_intermediate_relation(table, '__copy') %}
    {% call statement() %} create table {{ copy }} as select * from {{ table }} {% endcall %}
    {% do adapter.cache_added(copy) %}
    {% do adapter.drop_relation(table.incorporate(type='view')) %}
    {% do adapter.rename_relation(copy, table) %}
{% endmacro %}


{#- What an earlier run built for an input that this one lacks, or for a model that is gone. -#}
{% macro drop_unused_tables() %}
    {% set in_use = our_models() | map(attribute='alias') | list %}
    {% set optional = 'judgments__(int_.*|stg_.*|' ~ '
        agreement_trend citation_drift citation_signals click_outcomes days experiments forecasts human_estimates
        model_agreement position_rates query_metrics query_type_metrics rater_agreement
        run_comparisons run_metrics source_disagreements spellings swap_checks titles weight_audit
    '.split() | join('|') ~ ')' %}
    {% for relation in existing_relations(but=in_use) if modules.re.fullmatch(optional, relation.identifier) %}
        {% do adapter.drop_relation(relation) %}
    {% endfor %}
{% endmacro %}
