{{ config(enabled=may_calibrate()) }}
-- One row: the fit on all rated pairs, and whether it is used. On held-out queries it must beat
-- chance, do no worse than the default, and still run the way that the clicks do: human grades
-- that are upside down must fail the gate, not turn the labels over.
-- Switching regrades many pairs, so the current version's choice stands unless it is clearly worse.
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
        sum(power(fitted - human_grade, 2)) as errors,
        sum(power(uncalibrated - human_grade, 2)) as uncalibrated_errors,
        covar_pop(score, share_of_best)
        / nullif(stddev_pop(score) * stddev_pop(share_of_best), 0) as likeness
    from compared
),

-- Kappa is 1 less a multiple of the squared errors, so the fit's lead is a sum over queries.
leads as (
    select
        sum(
            power(compared.uncalibrated - compared.human_grade, 2)
            * (1 - figures.uncalibrated_kappa) / greatest(figures.uncalibrated_errors, 1)
            - power(compared.fitted - compared.human_grade, 2)
            * (1 - figures.kappa) / greatest(figures.errors, 1)
        ) as part
    from compared
    cross join figures
    group by compared.query_id
),

noise as (
    select 1.96 * sqrt(count(*) * var_samp(part)) as margin from leads
),

choice_so_far as (
    select
        -- A fit in use may fall a fifth short of what it took to start using it.
        case when max(versions.calibration) = 'used' then 0.8 else 1 end as bar,
        case max(versions.calibration)
            when 'used' then -1 when 'default_does_better' then 1 else 0
        end as margins_to_win
    from (
        {{ stored('judgments__versions', text='source calibration', integer='version') }}
    ) as versions
    inner join ({{ earlier_versions() }}) as states using (source, version)
    where states.source = 'clicks' and states.product = 'grades' and states.is_current
),

tested as (
    select * from figures
    cross join noise
    cross join choice_so_far
    left join {{ ref('judgments__int_fits') }} as fits on fits.fold = -1
)

select
    'clicks' as source,
    *,
    case
        when {{ setting_against_calibration() is not none }} then 'ruled_out_by_setting'
        when pairs < 50 * bar or queries < 10 * bar
            then 'too_few_human_grades'
        -- 2.326 is one-sided at 1%, as in the publishing gate.
        when coalesce(kappa * sqrt(pairs - 1), 0) < 2.326 * bar
            then 'no_better_than_chance'
        -- A blend that correlates under 0.3 with the default no longer follows the clicks.
        when coalesce(likeness, 0) < 0.3 * bar then 'contradicts_clicks'
        when
            kappa - uncalibrated_kappa < margins_to_win * margin
            then 'default_does_better'
        else 'used'
    end as outcome
from tested
