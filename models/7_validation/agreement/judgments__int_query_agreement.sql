{{ config(enabled=has_input('human_grades')) }}
-- The sums behind every agreement figure, per query, since the query is the unit of the intervals.
{% set double = dialect().double %}
with compared as (
    select * from {{ ref('judgments__int_compared_labels') }}
),

pointwise as (
    select
        source,
        anchor_set,
        labels,
        query_id,
        cast(count(*) as {{ double }}) as pairs,
        cast(count(case when grade = human_grade then 1 end) as {{ double }}) as exact_hits,
        cast(count(case when abs(grade - human_grade) <= 1 then 1 end) as {{ double }})
            as near_hits,
        cast(sum(grade) as {{ double }}) as ours,
        cast(sum(human_grade) as {{ double }}) as theirs,
        cast(sum(grade * grade) as {{ double }}) as ours_squared,
        cast(sum(human_grade * human_grade) as {{ double }}) as theirs_squared,
        cast(sum(grade * human_grade) as {{ double }}) as products
    from compared
    group by source, anchor_set, labels, query_id
),

preferences as (
    select
        better.source,
        better.anchor_set,
        better.labels,
        better.query_id,
        (sign(better.score - worse.score) + 1) / 2 as credit,
        better.mean_position > worse.mean_position as is_ranker_mistake,
        better.mean_position < worse.mean_position as is_ranker_right
    from compared as better
    inner join compared as worse using (source, anchor_set, labels, query_id)
    where better.human_grade > worse.human_grade
),

pairwise as (
    select
        source,
        anchor_set,
        labels,
        query_id,
        count(*) as preferences,
        sum(credit) as preference_hits,
        {{ count_where('is_ranker_mistake') }} as mistakes,
        sum(case when is_ranker_mistake then credit end) as mistake_hits,
        {{ count_where('is_ranker_right') }} as well_ranked,
        sum(case when is_ranker_right then credit end) as well_ranked_hits
    from preferences
    group by source, anchor_set, labels, query_id
)

select
    pointwise.*,
    cast(coalesce(pairwise.preferences, 0) as {{ double }}) as preferences,
    cast(coalesce(pairwise.preference_hits, 0) as {{ double }}) as preference_hits,
    cast(coalesce(pairwise.mistakes, 0) as {{ double }}) as mistakes,
    cast(coalesce(pairwise.mistake_hits, 0) as {{ double }}) as mistake_hits,
    cast(coalesce(pairwise.well_ranked, 0) as {{ double }}) as well_ranked,
    cast(coalesce(pairwise.well_ranked_hits, 0) as {{ double }}) as well_ranked_hits
from pointwise
left join pairwise using (source, anchor_set, labels, query_id)
