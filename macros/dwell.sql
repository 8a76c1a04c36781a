{#- What names a clicked result and its place, from the click through to its dwell. -#}
{% macro result_columns() %}
    {{ return(['request_key', 'doc_key', 'page_offset', 'position', 'original_position']) }}
{% endmacro %}


{#- Later than any logged time. -#}
{% macro end_of_time() -%}
    cast('9999-01-01' as timestamp)
{%- endmacro %}
