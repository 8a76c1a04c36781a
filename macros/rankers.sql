{#- Each source's current grades. Where the position curve is assumed, not measured, the two
    `gain_if_` columns hold the grade under a much flatter and a much steeper curve. Unlike
    judgments__current, this can be read before the build has closed. -#}
{% macro published_grades() -%}
with graded as (
    select
        stored.*,
        versions.is_curve_assumed,
        source as origin,
        stored.grade as gain
    from ({{ current_labels() }}) as stored
    inner join {{ ref_in_view('judgments__versions') }} as versions using (source, version)
)

{{ with_curve_grades('graded') }}
{%- endmacro %}


{#- Each label three times, with its `curve_gain` under each `curve`. -#}
{% macro under_each_curve(labels) -%}
    select
        *,
        case curve
            when 'used' then gain when 'flatter' then gain_if_flatter else gain_if_steeper
        end as curve_gain
    from {{ labels }}
    cross join (values ('used'), ('flatter'), ('steeper')) as curves (curve)
{%- endmacro %}


{% macro baseline_run() %}
    {{ return(quoted(setting('baseline_run')) if setting('baseline_run') else as_text('null')) }}
{% endmacro %}


{#- The runs to score, including any that found nothing at all. -#}
{% macro scored_runs() -%}
    select distinct run_id from {{ ref('judgments__int_run_results') }}
    where outcome in ('used', 'no_results')
{%- endmacro %}


{#- Each query and document on either side of a held-out preference pair. -#}
{% macro paired_documents() -%}
    select query_id, preferred_doc_id as doc_id from {{ ref('judgments__int_held_out_pairs') }}
    union
    select query_id, other_doc_id from {{ ref('judgments__int_held_out_pairs') }}
{%- endmacro %}


{#- One row for each k of metrics such as nDCG@k. -#}
{% macro metric_depths() -%}
    select 5 as depth union select 10 union select 100 union select {{ setting('metric_depth') }}
{%- endmacro %}


{#- DCG's weight of a rank: 1 for the first, 0.63 for the second, 0.5 for the third. -#}
{% macro discount(rank) -%}
    (ln(2) / ln({{ rank }} + 1))
{%- endmacro %}


{#- An aggregate: the discounted cumulative gain of the rows that meet a condition. -#}
{% macro dcg(rank, condition, gain='gain') -%}
    {{ exact_sum('case when %s then %s * %s else 0 end' % (condition, gain, discount(rank))) }}
{%- endmacro %}


{#- An aggregate like covar_pop, whose result does not depend on the order of the rows. -#}
{% macro exact_covariance(x, y) -%}
    ({{ exact_mean('(%s) * (%s)' % (x, y)) }} - {{ exact_mean(x) }} * {{ exact_mean(y) }})
{%- endmacro %}


{#- The gate's rule, or null if it does not decide. It reads four columns: a run's lead over the
    baseline in its `worst_case` and its `best_case`, and the same widened for chance to `low`
    and `high`. -#}
{% macro bracket_verdict() -%}
    case
        when high < 0 and best_case < -{{ setting('gate_tolerance') }} then 'regression'
        when low > -{{ setting('gate_margin') }} and worst_case >= -{{ setting('gate_tolerance') }} - 1e-9
            then 'pass'
    end
{%- endmacro %}
