{{ config(enabled=has_input('human_grades')) }}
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
        one.anchor_set,
        scales.is_two_level,
        one.query_id,
        one.rater,
        one.grade,
        abs(one.grade - other.grade) as gap,
        row_number() over (
            partition by one.anchor_set, one.query_id, one.doc_id order by one.rater
        ) as comparison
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
    {{ ratio(count_where('gap = 0'), 'count(*)') }} as exact,
    case when not is_two_level then {{ ratio(count_where('gap <= 1'), 'count(*)') }} end
        as within_one,
    1 - {{ ratio(
        'count(*) * sum(gap * gap)', '2 * (count(*) * sum(grade * grade) - sum(grade) * sum(grade))'
    ) }} as kappa
from compared
group by anchor_set, is_two_level
