{#- Later than any logged time. -#}
{% macro end_of_time() -%}
    cast('9999-01-01' as timestamp)
{%- endmacro %}
