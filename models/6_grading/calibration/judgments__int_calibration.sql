{{ config(enabled=may_calibrate()) }}
-- One row: the fit on all rated pairs, and whether it is used. On held-out queries it must beat
-- chance, do no worse than the default, and still run the way that the clicks do: human grades
-- that are upside down must fail the gate, not turn the labels over.
with compared as (
    select
        query_id,
        score,
        share_of_best,
        human_grade,
        case when not is_two_level then grade when grade >= 2 then 3 else 0 end as fitted,
        case
            when not is_two_level then uncalibrated_grade when uncalibrated_grade >= 2 then 3 else 0
        end as uncalibrated
    from {{ ref('judgments__int_held_out_grades') }}
    where sets_scale
),

figures as (
    select
        count(*) as pairs,
        count(distinct query_id) as queries,
        {{ kappa('fitted', 'human_grade') }} as kappa,
        {{ kappa('uncalibrated', 'human_grade') }} as uncalibrated_kappa,
        covar_pop(score, share_of_best)
        / nullif(stddev_pop(score) * stddev_pop(share_of_best), 0) as likeness
    from compared
)

select
    {{ as_text("'clicks'") }} as source,
    fits.*,
    case
        when {{ (setting_against_calibration() is not none) | lower }} then 'ruled_out_by_setting'
        when figures.pairs < 50 or figures.queries < 10 then 'too_few_human_grades'
        when coalesce(figures.kappa * sqrt(figures.pairs - 1), 0) < 2.326
            then 'no_better_than_chance'
        when coalesce(figures.likeness, 0) < 0.3 then 'contradicts_clicks'
        when figures.kappa < figures.uncalibrated_kappa then 'default_does_better'
        else 'used'
    end as outcome
from figures
left join {{ ref('judgments__int_fits') }} as fits on fits.fold = -1
