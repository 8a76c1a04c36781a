{#- dbt run-operation judgments_retract --args '{version: 3, reason: a broken click feed}' -#}
{% macro judgments_retract(version, source='clicks', reason='') %}
    {% do open_for_operation() %}
    {% set paired = {'click_pairs': 'clicks', 'citation_pairs': 'citations'}.get(source) %}
    {% set chosen = 'version = ' ~ version | int ~ ' and source = ' %}
    {% do stop_if(not query_if_built('judgments__pair_versions' if paired else 'judgments__versions',
        'select 1 from @table where ' ~ chosen ~ quoted(paired or source)),
        'there is no version ' ~ version ~ ' of ' ~ source ~ '.') %}
    {% if not query_if_built('judgments__retractions', 'select 1 from @table where ' ~ chosen ~ quoted(source)) %}
        {% call statement() %}
            insert into {{ relation_of('judgments__retractions') }} (source, version, reason, retracted_at)
            select {{ quoted(source) }}, {{ version | int }}, {{ quoted(reason) }}, {{ now_utc() }}
        {% endcall %}
        {% do adapter.commit() %}
    {% endif %}
    {% do save_to_file() %}
    {% do write_read_copy() %}
{% endmacro %}
