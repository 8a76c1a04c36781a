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


{#- Quadratic-weighted kappa from sums: 1 less the squared disagreement over that of chance. -#}
{% macro kappa_from(pairs, ours, theirs, squares, products) -%}
    2 * ({{ pairs }} * {{ products }} - {{ ours }} * {{ theirs }})
    / nullif({{ pairs }} * ({{ squares }}) - 2 * {{ ours }} * {{ theirs }}, 0)
{%- endmacro %}


{% macro kappa(ours, theirs) -%}
    {{ kappa_from('count(*)', as_double('sum(%s)' % ours), as_double('sum(%s)' % theirs),
        as_double('sum({0} * {0} + {1} * {1})'.format(ours, theirs)),
        as_double('sum(%s * %s)' % (ours, theirs))) }}
{%- endmacro %}


{#- An aggregate: the square of the mean's standard error. Null for one row. -#}
{% macro variance_of_mean(expression) -%}
    {{ ratio('greatest(%s - power(%s, 2), 0)' % (
        exact_mean('power(%s, 2)' % expression), exact_mean(expression)), 'count(%s) - 1' % expression) }}
{%- endmacro %}


{#- The 95% point of Student's t, for a claim that has one direction. Within 0.001 from 4 degrees of
    freedom on, and null under that. -#}
{% macro one_sided_t(degrees) -%}
    {%- set n = as_double(degrees) -%}
    case
        when {{ degrees }} >= 4 then 1.644854 + (1.523769 + (1.420203 + (0.983002 + 0.433876 / {{ n }}) / {{ n }}) / {{ n }}) / {{ n }}
    end
{%- endmacro %}


{#- The figures of judgments__agreement. Each has the columns `_low` and `_high` too. -#}
{% macro agreement_figures() %}
    {{ return('exact within_one kappa pairwise_accuracy balanced_accuracy mistakes_caught'.split()) }}
{% endmacro %}
