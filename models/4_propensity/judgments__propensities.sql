{{ stop_on_unfitted_method() }}
with curves as (
    select * from {{ ref('judgments__curves') }}
),

choices as (
    select * from {{ ref('judgments__curve_choices') }}
),

-- `chain` has a curve for each kind of pair, and a position can lie on pages of two sizes:
-- the one in use is shown, else the one with most behind it.
ranked as (
    select
        curves.*,
        choices.source is not null as is_used,
        choices.reason,
        row_number() over (
            partition by curves.source, curves.method, curves.segment, curves.position
            order by
                choices.source nulls last, curves.pairing asc,
                curves.impressions desc, curves.page_offset asc
        ) as choice
    from curves
    left join choices
        on
            curves.source = choices.source
            and curves.method = choices.method
            and curves.pairing = choices.pairing
)

select
    source,
    method,
    segment,
    position,
    page_offset,
    propensity,
    propensity * exp(-1.96 * log_se) as propensity_low,
    propensity * exp(1.96 * log_se) as propensity_high,
    basis,
    converged,
    is_used,
    reason
from ranked
where choice = 1
