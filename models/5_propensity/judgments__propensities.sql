-- How often each position is looked at, by every method that could be fitted.
{{ stop_on_unfitted_method() }}
with
-- `chain` has a curve for each kind of pair, and a position can lie on pages of two sizes:
-- the one in use is shown, else the one with most behind it.
ranked as (
    select
        curves.*,
        positions.curve_segment,
        coalesce(round(used_curves.corrected_propensity * 1e6) / 1e6, curves.propensity) as estimate,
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
    inner join {{ ref('judgments__int_positions') }} as positions using (source, segment, page_offset, position)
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
