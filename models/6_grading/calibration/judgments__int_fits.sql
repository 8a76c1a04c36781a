{{ config(enabled=may_calibrate()) }}
-- Each fold's weights with its cut-offs, which give the rated pairs the humans' own mix of grades.
-- A mix that differs from the default's only by chance hardly moves them. Humans who do not use
-- all four grades cannot set the scale, and the default's mix stays.
with scored as (
    select
        weights.fold,
        pairs.human_grade,
        pairs.uncalibrated_grade,
        {{ blend('pairs', 'weights') }} as score
    from {{ ref('judgments__int_weights') }} as weights
    inner join {{ ref('judgments__int_rated_pairs') }} as pairs on weights.fold <> pairs.fold
    where pairs.sets_scale
),

-- The pairs at each level or above: by the default, and how many more by the humans.
reached as (
    select
        *,
        scored.uncalibrated_grade >= levels.level as is_by_default,
        scored.human_grade >= levels.level as is_by_humans
    from scored
    cross join (values (1), (2), (3)) as levels (level)
),

mixes as (
    select
        fold,
        level,
        count(distinct human_grade) = 4 as uses_whole_scale,
        {{ count_where('is_by_default') }} as by_default,
        {{ as_double(count_where('is_by_humans') ~ ' - ' ~ count_where('is_by_default')) }}
            as surplus,
        {{ count_where('is_by_humans <> is_by_default') }} as disputes
    from reached
    group by fold, level
),

-- By chance alone, the square of the surplus is about the number of disputes.
targets as (
    select
        fold,
        level,
        by_default + case
            when uses_whole_scale and disputes > 0
                then surplus * surplus * surplus / (surplus * surplus + 4 * disputes)
            else 0
        end as pairs
    from mixes
),

places as (
    select
        fold,
        score,
        sum(count(*)) over (partition by fold order by score desc) - count(*) / 2.0 as place
    from scored
    group by fold, score
),

gaps as (
    select
        targets.fold,
        targets.level,
        min(case when places.place <= targets.pairs then places.score end) as lowest_in,
        max(case when places.place > targets.pairs then places.score end) as highest_out
    from targets
    inner join places using (fold)
    group by targets.fold, targets.level
),

cutoffs as (
    select
        *,
        round(1e6 * coalesce((lowest_in + highest_out) / 2, lowest_in - 0.01, highest_out + 0.01))
        / 1e6 as cutoff
    from gaps
),

by_fold as (
    select
        fold,
        max(case when level <= 1 then cutoff end) as cutoff_1,
        max(case when level <= 2 then cutoff end) as cutoff_2,
        max(cutoff) as cutoff_3
    from cutoffs
    group by fold
)

select *
from {{ ref('judgments__int_weights') }}
inner join by_fold using (fold)
