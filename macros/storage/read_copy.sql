{#- A build locks the DuckDB file, and any reader would lock out the next build. So the results
    are also kept as Parquet in a folder beside it, each file replaced in one step. -#}
{% macro write_read_copy() %}
    {% if execute and not is_dry_run() %}
        {% do adapter.dispatch('judgments_write_read_copy', 'click_judgments')() %}
    {% endif %}
{% endmacro %}


{% macro default__judgments_write_read_copy() %}
{% endmacro %}


{% macro duckdb__judgments_write_read_copy() %}
    {% for (path,) in run_query('select path from duckdb_databases() where path is not null'
        ~ " and type = 'duckdb' and database_name = " ~ quoted(relation_of('judgments__versions').database)) %}
        {% set folder = modules.re.sub('\\.[^./\\\\]+$', '', path) ~ '.published' %}
        {#- A copy that exists is kept current, or an erased query would live on in it. -#}
        {% if setting('read_copy') or run_query('from glob(' ~ quoted(folder ~ '/*.parquet') ~ ')') %}
            {% call statement(auto_begin=false) %}
                {#- Only a partitioned copy makes its folder. -#}
                copy (select 1 as a, 1 as b where false) to {{ quoted(folder) }}
                (format parquet, partition_by a, overwrite_or_ignore);
                {% for name in [
                    'current', 'versions', 'retractions', 'run_log', 'agreement', 'propensities',
                    'rater_agreement', 'input_audit', 'checks', 'pairs',
                ] if name == 'run_log' or is_built('judgments__' ~ name) %}
                copy {{ relation_of('judgments__' ~ name) }}
                to {{ quoted(folder ~ '/judgments__' ~ name ~ '.parquet') }} (use_tmp_file true);
                {% endfor %}
            {% endcall %}
        {% endif %}
    {% endfor %}
{% endmacro %}
