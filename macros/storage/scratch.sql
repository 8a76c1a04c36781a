{#- A scratch table holds rows of the raw logs, with their text and ids, and is emptied when the
    build ends. A DuckDB file keeps the bytes of what is deleted from it, so there the rows go to a
    Parquet file beside it. -#}
{% macro scratch() %}
    {% do config(tags=['judgments_scratch'], materialized={
        'duckdb': 'judgments_scratch', 'postgres': 'judgments_table',
    }.get(target.type, 'table'), **kwargs) %}
    {% do config(pre_hook='{{ click_judgments.plan_for_bulk() }}') if target.type == 'spark' %}
{% endmacro %}


{#- Declares the staging model of an input. Text is typed once, into a scratch table, and so is
    what takes more than a cast. Typed rows are cheaper to read again than to copy. -#}
{% macro staged(input, is_enabled, is_cheap=true) %}
    {% set locations = input_locations(input) %}
    {% do config(enabled=is_enabled) %}
    {% if is_cheap and locations and not may_be_text(locations) %}
        {% do view(tags=['judgments_scratch']) %}
    {% else %}
        {% do scratch() %}
    {% endif %}
{% endmacro %}


{% materialization judgments_scratch, adapter='duckdb' %}
    {% set folder = beside_warehouse('.scratch') %}
    {% if not folder %}
        {{ return(create_or_replace('table', sql)) }}
    {% endif %}
    {% set file = folder ~ '/' ~ this.schema ~ '.' ~ this.identifier ~ '.parquet' %}
    {#- A dictionary pays in staging, where each result repeats the text of its request. -#}
    {% set copy %}
        {{ make_folder(folder) }};
        copy ({{ sql }}
        ) to {{ quoted(file) }} (format parquet, compression uncompressed, use_tmp_file false,
            dictionary_size_limit {{ 20000 if '__stg_' in model.name else 2000 }});
    {% endset %}
    {{ return(create_or_replace('view',
        'from read_parquet(%s, hive_partitioning = false)' % quoted(literal_path(file)), copy)) }}
{% endmaterialization %}


{#- On DuckDB an empty table takes the place of each view of a file, which is then not needed. -#}
{% macro empty_scratch_tables() %}
    {% for node in our_models('judgments_scratch') if 'view' not in node.config.materialized %}
        {% set relation = load_relation(relation_of(node.name)) %}
        {% if relation and relation.is_table %}
            {% call statement() %} truncate table {{ relation }} {% endcall %}
        {% elif relation %}
            {% call statement() %}
                create or replace temporary table judgments__emptied as
                {{ without_rows('from ' ~ relation) }};
                drop view {{ relation }};
                create table {{ relation }} as from judgments__emptied
            {% endcall %}
            {% do adapter.cache_dropped(relation) %}
            {% do adapter.cache_added(relation.incorporate(type='table')) %}
        {% endif %}
    {% endfor %}
    {% do blank_scratch_files() %}
{% endmacro %}


{#- How the names of our scratch files begin. Other schemas of the warehouse share the folder. -#}
{% macro scratch_stem(folder) %}
    {{ return(folder ~ '/' ~ relation_of('judgments__stg_impressions').schema) }}
{% endmacro %}


{#- SQL cannot delete a file. -#}
{% macro blank_scratch_files() %}
    {% set folder = beside_warehouse('.scratch') %}
    {% if folder %}
        {% set ours = literal_path(scratch_stem(folder)) ~ '.*.parquet' %}
        {% set files = run_query('from glob(' ~ quoted(ours) ~ ')') %}
        {% call statement() %}
            select 1
            {% for (file,) in files %}
                ; copy (select 1 as nothing where false) to {{ quoted(file) }} (use_tmp_file false)
            {% endfor %}
        {% endcall %}
    {% endif %}
{% endmacro %}
