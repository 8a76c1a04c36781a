-- The chosen curve as grading uses it. An assumed curve is never corrected.
with chosen as (
    select curves.*
    from {{ ref('judgments__int_curves') }} as curves
    inner join {{ ref('judgments__int_curve_choices') }} using (source, method, pairing)
),

stopping as (
    select * from {{ ref('judgments__stopping') }}
    where is_corrected
),

trust as (
    select * from {{ ref('judgments__trust') }}
    where is_corrected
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
    left join trust using (source)
    left join stopping on chosen.source = stopping.source and chosen.pairing <> 'none'
),

clipped as (
    select
        *,
        {% if setting('max_weight') %}
        round(greatest(corrected_propensity, 1 / (presence * {{ setting('max_weight') }})) * 1e6)
        / 1e6
        {% else %}
        round(corrected_propensity * 1e6) / 1e6
        {% endif %}
            as propensity
    from corrected
)

select
    *,
    -- What a showing loses below a satisfied click, and what it earns on trust alone.
    round(propensity * leaving_share * 1e6) / 1e6 as lost_propensity,
    round(propensity * trusted_rate * 1e6) / 1e6 as trusted_clicks
from clipped
