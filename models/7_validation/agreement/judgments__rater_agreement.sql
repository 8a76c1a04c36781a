{{ enabled_with('human_grades') }}
-- How well the raters of each anchor set agree with each other, as a yardstick for our labels.
-- Every two raters of a pair are compared both ways round, which gives both sides the same margins.
with ratings as (
    select
        anchor_set,
        query_id,
        doc_id,
        rater,
        ceil(avg(grade) - 0.5) as grade
    from {{ ref('judgments__int_human_ratings') }}
    where rater is not null and not is_duplicate
    group by anchor_set, query_id, doc_id, rater
),

-- Two levels mean relevant or not, which has no "within one".
scales as (
    select
        anchor_set,
        count(distinct grade) = 2 as is_two_level
    from {{ ref('judgments__int_human_ratings') }}
    group by anchor_set
),

compared as (
    select
        anchor_set,
        scales.is_two_level,
        query_id,
        one.rater,
        one.grade,
        other.grade as other_grade,
        row_number() over (partition by anchor_set, query_id, doc_id order by one.rater)
            as comparison
    from ratings as one
    inner join ratings as other using (anchor_set, query_id, doc_id)
    inner join scales using (anchor_set)
    where one.rater <> other.rater
)

select
    anchor_set,
    count(distinct rater) as raters,
    {{ count_where('comparison = 1') }} as pairs,
    count(distinct query_id) as queries,
    {{ ratio(count_where('grade = other_grade'), 'count(*)') }} as exact,
    case
        when not is_two_level
            then {{ ratio(count_where('abs(grade - other_grade) <= 1'), 'count(*)') }}
    end as within_one,
    {{ kappa('grade', 'other_grade') }} as kappa
from compared
group by anchor_set, is_two_level
