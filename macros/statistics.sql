{#- A sum that does not depend on the order of its rows, as a sum of floats does. -#}
{% macro exact_sum(expression) -%}
    {{ as_double('sum(cast(%s as decimal(28, 12)))' % expression) }}
{%- endmacro %}


{% macro exact_mean(expression) -%}
    ({{ exact_sum(expression) }} / nullif(count({{ expression }}), 0))
{%- endmacro %}


{#- Fisher's series for a point of Student's t: the sum of terms[k] / degrees^k. It is within 0.001
    from 4 degrees of freedom on, and null under that. -#}
{% macro t_series(degrees, terms) -%}
    case when {{ degrees }} >= 4 then
        {%- for term in terms %} + {{ term }} / power({{ degrees }}, {{ loop.index0 }}){% endfor %}
    end
{%- endmacro %}


{#- The 97.5% point of Student's t. -#}
{% macro student_t(degrees) -%}
    case {{ degrees }}
        when 1 then 12.706205
        when 2 then 4.302653
        when 3 then 3.182446
        else {{ t_series(degrees, [1.959964, 2.372271, 2.822499, 2.555850, 1.589534]) }}
    end
{%- endmacro %}


{#- The 95% point, for a claim that has one direction. -#}
{% macro one_sided_t(degrees) -%}
    {{ t_series(degrees, [1.644854, 1.523769, 1.420203, 0.983002, 0.433876]) }}
{%- endmacro %}


{#- Quadratic-weighted kappa from sums: 1 less the squared disagreement over that of chance. -#}
{% macro kappa_from(pairs, ours, theirs, squares, products) -%}
    2 * ({{ pairs }} * {{ products }} - {{ ours }} * {{ theirs }})
    / nullif({{ pairs }} * ({{ squares }}) - 2 * {{ ours }} * {{ theirs }}, 0)
{%- endmacro %}


{% macro kappa(ours, theirs) -%}
    {{ kappa_from(as_double('count(*)'), 'sum(%s)' % ours, 'sum(%s)' % theirs,
        'sum({0} * {0} + {1} * {1})'.format(ours, theirs), 'sum(%s * %s)' % (ours, theirs)) }}
{%- endmacro %}


{#- An aggregate: the square of the mean's standard error. Null for one row. -#}
{% macro variance_of_mean(expression) -%}
    (greatest({{ exact_covariance(expression, expression) }}, 0) / nullif(count({{ expression }}) - 1, 0))
{%- endmacro %}


{#- An aggregate over one row per query: half the width of the 95% interval of their mean. The pairs
    of one query err together, so queries are counted and not pairs. Null for one query. -#}
{% macro margin_of_mean(expression) -%}
    {{ student_t('count(*) - 1') }} * sqrt({{ variance_of_mean(expression) }})
{%- endmacro %}


{#- The interval of the column `accuracy`, by the column `margin`, kept between 0 and 1. -#}
{% macro accuracy_interval() -%}
    case when margin >= 0 then greatest(accuracy - margin, 0) end as accuracy_low,
    case when margin >= 0 then least(accuracy + margin, 1) end as accuracy_high
{%- endmacro %}


{#- The figures of judgments__agreement. Each has the columns `_low` and `_high` too. -#}
{% macro agreement_figures() %}
    {{ return('exact within_one kappa pairwise_accuracy balanced_accuracy mistakes_caught'.split()) }}
{% endmacro %}
