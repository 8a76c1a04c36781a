{#- The DuckDB file that holds our tables; none on other warehouses, and in memory. -#}
{% macro warehouse_file() %}
    {% set paths = run_query("select path from duckdb_databases() where path is not null and type = 'duckdb'"
        ~ ' and database_name = ' ~ quoted(relation_of('judgments__builds').database))
        if target.type == 'duckdb' else [] %}
    {{ return(paths[0][0] if paths else none) }}
{% endmacro %}


{#- That file's path with another suffix. -#}
{% macro beside_warehouse(suffix) %}
    {% set file = warehouse_file() %}
    {{ return(file and modules.re.sub('\\.[^./\\\\]+$', '', file) ~ suffix) }}
{% endmacro %}


{#- Only a partitioned copy makes its folder. -#}
{% macro make_folder(folder) -%}
    copy (select 1 as a, 1 as b where false) to {{ quoted(folder) }}
    (format parquet, partition_by a, overwrite_or_ignore)
{%- endmacro %}


{#- Ends a large model. DuckDB stores a run of equal values once, and a query's rows share its id
    and mostly its user masks, so rows in this order take half the space. -#}
{% macro stored_in_order(columns) %}
    {{ return('order by ' ~ columns if target.type == 'duckdb' else '') }}
{% endmacro %}
