{#- The post-hook of judgments__run_log and of judgments__current, which follows it. It acts after
    the last of the two that this run builds. -#}
{% macro close_build() %}
    {% if is_real_run() and (model.name == 'judgments__current'
        or not (is_retry() or is_selected('judgments__current'))) %}
        {% set build = last_build() %}
        {% set has_ended = build.get('invocation_id') == invocation_id and not build.is_partial
            or (is_retry() and build.get('is_partial') == false) %}
        {% if has_ended %}
            {% do empty_scratch_tables() %}
            {% do save_to_file() %}
            {% do write_read_copy() %}
        {% endif %}
        {% do announce_run(has_ended) %}
    {% endif %}
{% endmacro %}


{#- Moves the write-ahead log into the file, and frees the space of what was replaced. DuckDB does
    this when it closes too, but says nothing if it fails then. -#}
{% macro save_to_file() %}
    {% if execute and warehouse_file() %}
        {% do adapter.commit() %}
        {% call statement(auto_begin=false) %}
            force checkpoint {{ adapter.quote(relation_of('judgments__builds').database) }}
        {% endcall %}
    {% endif %}
{% endmacro %}
