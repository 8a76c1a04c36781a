-- How often each position is looked at, by every method that could be fitted.
{#- Only `auto` may fall back: a method that the user chose is fitted or is an error. #}
{% set method = setting('propensity_method') %}
{% if is_writing() and method in ['swaps', 'em', 'chain'] and has_click_log() %}
    {% do stop_if(method != 'chain' and not dialect().runs_python,
        'judgments__propensity_method is ' ~ method ~ ', a Python fit that dbt cannot'
        ~ ' run on ' ~ target.type ~ '. Choose chain, or run `judgments propensity --pin`'
        ~ ' and choose seed.') %}
    {% for (reason,) in query_if_built('judgments__int_curve_choices',
        "select reason from @table where source = 'clicks' and method = 'seed'") %}
        {% do stop('judgments__propensity_method is ' ~ method ~ ', which cannot be fitted: '
            ~ reason) %}
    {% endfor %}
{% endif %}
with
-- `chain` has a curve for each kind of pair, and a position can lie on pages of two sizes:
-- the one in use is shown, else the one with most behind it.
ranked as (
    select
        curves.*,
        coalesce(round(used_curves.corrected_propensity * 1e6) / 1e6, curves.propensity)
            as estimate,
        coalesce(used_curves.log_se, curves.log_se) as estimate_log_se,
        used_curves.presence,
        choices.source is not null as is_used,
        choices.reason,
        row_number() over (
            partition by curves.source, curves.method, curves.segment, curves.position
            order by
                choices.source asc nulls last, curves.pairing asc,
                curves.impressions desc, curves.page_offset asc
        ) as choice
    from {{ ref('judgments__int_curves') }} as curves
    left join {{ ref('judgments__int_curve_choices') }} as choices using (source, method, pairing)
    left join {{ ref('judgments__int_used_curves') }} as used_curves
        on
            choices.source = used_curves.source
            and curves.segment = used_curves.segment
            and curves.page_offset = used_curves.page_offset
            and curves.position = used_curves.position
)

select
    source,
    method,
    segment,
    curve_segment,
    position,
    page_offset,
    estimate as propensity,
    estimate * exp(-1.96 * estimate_log_se) as propensity_low,
    estimate * exp(1.96 * estimate_log_se) as propensity_high,
    presence,
    basis,
    converged,
    is_used,
    reason
from ranked
where choice = 1
