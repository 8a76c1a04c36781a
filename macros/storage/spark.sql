{#- Plain Spark tables have no DELETE, UPDATE or transaction. Days are partitions. Any other change
    is written whole to a second table first, so that a run which is killed while copying it back
    can be finished by the next. -#}
{% macro spark__judgments_write_ledger(ledger, rows, columns, replaces) %}
    {% if columns is none %}
        {% call statement('main') %}
            create table {{ ledger }} using parquet
            {% if config.get('meta').replaces == 'days' %}
                options (partitionOverwriteMode 'dynamic') partitioned by (day)
            {% endif %}
            as {{ rows }}
        {% endcall %}
    {% elif replaces == 'everything' %}
        {% do replace_contents(ledger, rows) %}
        {% do store_raw_result('main', message='OK', code='OK', rows_affected=none) %}
    {% elif replaces == 'days' %}
        {#- An overwrite leaves alone the days for which there are no rows now, so those are dropped. -#}
        {% set staged = ledger ~ '__days' %}
        {% do run_query('drop table if exists ' ~ staged) %}
        {% do run_query('create table ' ~ staged ~ ' using parquet as ' ~ rows) %}
        {% call statement('main') %}
            insert overwrite {{ ledger }} by name select * from {{ staged }}
        {% endcall %}
        {% set emptied = [] %}
        {% for (day,) in query_if_built('judgments__days',
            'select day from @table where is_recounted except select day from ' ~ staged) %}
            {% do emptied.append("partition (day = '" ~ day ~ "')") %}
        {% endfor %}
        {% if emptied %}
            {% do run_query('alter table ' ~ ledger ~ ' drop if exists ' ~ emptied | join(', ')) %}
        {% endif %}
        {% do run_query('drop table ' ~ staged) %}
    {% else %}
        {% call statement('main') %}
            insert into {{ ledger }} by name select * from ({{ rows }}) as new_rows
        {% endcall %}
    {% endif %}
{% endmacro %}


{% macro replace_contents(table, rows) %}
    {% do run_query('create table ' ~ table ~ '__replacement using parquet as ' ~ rows) %}
    {% do copy_replacement_back(table) %}
{% endmacro %}


{% macro copy_replacement_back(table) %}
    {% do run_query('insert overwrite ' ~ table ~ ' by name select * from ' ~ table ~ '__replacement') %}
    {% do run_query('drop table ' ~ table ~ '__replacement') %}
{% endmacro %}


{% macro finish_interrupted_rewrites() %}
    {% for relation in existing_relations() if relation.identifier.endswith('__replacement') %}
        {% do copy_replacement_back((relation | string).removesuffix('__replacement')) %}
    {% endfor %}
{% endmacro %}


{% macro update_by_rewriting(table, values, condition) %}
    {% set columns = [] %}
    {% for column in adapter.get_columns_in_relation(table) | map(attribute='name') %}
        {% do columns.append('if(' ~ condition ~ ', ' ~ values[column] ~ ', ' ~ column ~ ') as ' ~ column
            if column in values else column) %}
    {% endfor %}
    {% do replace_contents(table, 'select ' ~ columns | join(', ') ~ ' from ' ~ table) %}
{% endmacro %}


{#- From a ledger of days only whole days are deleted, and those are partitions. -#}
{% macro delete_by_rewriting(table, condition) %}
    {% if 'day' in column_types(table) %}
        {% for (day,) in run_query('select distinct day from ' ~ table ~ ' where ' ~ condition) %}
            {% do run_query('alter table ' ~ table ~ " drop partition (day = '" ~ day ~ "')") %}
        {% endfor %}
    {% else %}
        {% do replace_contents(table, 'select * from ' ~ table ~ ' where not (' ~ condition ~ ')') %}
    {% endif %}
{% endmacro %}
