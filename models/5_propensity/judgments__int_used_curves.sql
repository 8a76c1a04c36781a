-- The chosen curve as grading uses it. An assumed curve is never corrected.
with chosen as (
    select curves.*
    from {{ ref('judgments__int_curves') }} as curves
    inner join {{ ref('judgments__int_curve_choices') }} using (source, method, pairing)
),

corrected as (
    select
        positions.*,
        chosen.propensity / case when chosen.position > 1 then coalesce(trust.slope, 1) else 1 end
            as corrected_propensity,
        case
            when chosen.position > 1 and trust.source is not null
                then sqrt(chosen.log_se * chosen.log_se + trust.slope_log_se * trust.slope_log_se)
            else chosen.log_se
        end as log_se,
        coalesce(stopping.leaving_share, 0) as leaving_share,
        1 - coalesce(stopping.leaving_share, 0)
        * (positions.impressions_after_satisfied / {{ as_double('positions.impressions') }})
            as presence,
        case when chosen.position = 1 then coalesce(trust.trusted_rate, 0) else 0 end
            as trusted_rate
    from chosen
    inner join {{ ref('judgments__int_positions') }} as positions
        using (source, segment, page_offset, position)
    left join {{ ref('judgments__trust') }} as trust
        on chosen.source = trust.source and trust.is_corrected
    left join {{ ref('judgments__stopping') }} as stopping
        on chosen.source = stopping.source and stopping.is_corrected and chosen.pairing <> 'none'
),

clipped as (
    select
        *,
        -- No click may weigh more than judgments__max_weight, where that is set.
        round(1e6 * greatest(
            corrected_propensity, 1 / (presence * {{ setting('max_weight') or 'null' }})
        )) / 1e6 as propensity
    from corrected
)

select
    *,
    -- What a showing loses below a satisfied click, and what it earns on trust alone.
    round(propensity * leaving_share * 1e6) / 1e6 as lost_propensity,
    round(propensity * trusted_rate * 1e6) / 1e6 as trusted_clicks
from clipped
