{% macro baseline_run() %}
    {{ return(quoted(setting('baseline_run')) if setting('baseline_run') else as_text('null')) }}
{% endmacro %}


{#- DCG's weight of a rank. -#}
{% macro discount(rank) -%}
    (ln({{ as_double(2) }}) / ln({{ as_double(rank ~ ' + 1') }}))
{%- endmacro %}


{% macro signed(number) -%}
    case when round(1000 * {{ number }}) < 0 then '-' else '+' end
    || {{ as_text('cast(abs(' ~ number ~ ') as decimal(9, 3))') }}
{%- endmacro %}


{#- From the columns `worst_case`, `best_case`, `low` and `high`. Null if they do not decide. -#}
{% macro bracket_verdict() -%}
    case
        when high < 0 and best_case < -{{ setting('gate_tolerance') }} then 'regression'
        when low > -{{ setting('gate_margin') }} and worst_case >= -{{ setting('gate_tolerance') }} - 1e-9
            then 'pass'
    end
{%- endmacro %}


{#- A run that found nothing is scored too. -#}
{% macro scored_runs() -%}
    select distinct run_id from {{ ref('judgments__int_run_results') }}
    where outcome in ('used', 'no_results')
{%- endmacro %}
