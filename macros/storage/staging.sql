{#- Text is parsed once, into a table. Typed rows are cheaper to read again than to copy. -#}
{% macro input_materialization(name) %}
    {% set locations = input_locations(name) %}
    {% for location in locations if not (is_table(location) or is_parquet(location)) %}
        {{ return('table') }}
    {% endfor %}
    {{ return('view' if locations else 'table') }}
{% endmacro %}
