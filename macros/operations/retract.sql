{#- dbt run-operation judgments_retract --args '{version: 3, reason: a broken click feed}' -#}
{% macro judgments_retract(version, source='clicks', reason='') %}
    {% set chosen = 'source = ' ~ quoted(source) ~ ' and version = ' ~ version | int %}
    {% if not ask('judgments__versions', 'select 1 from @table where ' ~ chosen) %}
        {% do stop('there is no version ' ~ version ~ ' of ' ~ source ~ '.') %}
    {% endif %}
    {% if not ask('judgments__retractions', 'select 1 from @table where ' ~ chosen) %}
        {% call statement() %}
            insert into {{ relation_of('judgments__retractions') }}
            select {{ quoted(source) }}, {{ version | int }}, {{ quoted(reason) }}, {{ now_utc() }}
        {% endcall %}
        {% do adapter.commit() %}
    {% endif %}
    {% do write_read_copy() %}
{% endmacro %}
