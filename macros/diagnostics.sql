{#- The sweep of the weight audit. Stored sums of weights are split at these levels. -#}
{% macro clip_levels() %}
    {{ return([2, 5, 10, 20, 50, 100, 200, 500, 1000, 10000]) }}
{% endmacro %}
