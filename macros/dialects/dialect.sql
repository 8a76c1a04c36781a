{#- What each warehouse spells its own way, as `dialect().median('grade')` or `dialect().text`.
    These are the usual spellings, and each warehouse's file has those in which it differs. -#}
{% macro dialect() %}
    {#- Dispatch alone would take an adapter that builds on one of these, such as databricks. -#}
    {% if target.type not in ['duckdb', 'postgres', 'spark'] %}
        {% do stop(target.type ~ ' is not supported. It runs on DuckDB, Postgres and Spark.') %}
    {% endif %}
    {{ return(dict({
        'double': 'double',
        'median': 'percentile_cont(0.5) within group (order by {0})'.format,
        'add_days': '({0} + cast({1} as integer))'.format,
        'days_between': '({1} - {0})'.format,
        'bit_count': 'bit_count({0})'.format,
        'join_sorted': "string_agg({0}, ', ' order by {1})".format,
        'first_group': '\\1',
        'byte_order': '{0}'.format,
        'regexp_replace': "regexp_replace({0}, {1}, {2}, 'g')".format,
        'regexp_group': "nullif(regexp_extract({0}, {1}, 1), '')".format,
        'lower': 'lower({0})'.format,
        'list_tables': ('select table_schema, table_name from information_schema.tables '
            ~ 'where table_catalog = {0} and table_schema = {1}').format,
        'translate': 'translate({0}, {1}, {2})'.format,
        'runs_python': false,
    }, **adapter.dispatch('judgments_dialect', 'click_judgments')())) }}
{% endmacro %}
