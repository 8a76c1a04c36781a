{#- A sum that does not depend on the order of its rows, as a sum of floats does. -#}
{% macro exact_sum(expression) -%}
    {{ as_double('sum(cast(' ~ expression ~ ' as decimal(28, 12)))') }}
{%- endmacro %}


{% macro exact_mean(expression) -%}
    {{ ratio(exact_sum(expression), 'count(' ~ expression ~ ')') }}
{%- endmacro %}


{#- The 97.5% point of Student's t, within 0.001. From 4 degrees of freedom it is Fisher's series. -#}
{% macro student_t(degrees) -%}
    {%- set n = as_double(degrees) -%}
    case
        when {{ degrees }} = 1 then 12.706205
        when {{ degrees }} = 2 then 4.302653
        when {{ degrees }} = 3 then 3.182446
        when {{ degrees }} >= 4 then 1.959964 + (2.372271 + (2.822499 + (2.555850 + 1.589534 / {{ n }}) / {{ n }}) / {{ n }}) / {{ n }}
    end
{%- endmacro %}
