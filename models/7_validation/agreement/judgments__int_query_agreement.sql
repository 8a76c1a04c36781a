{{ config(enabled=has_input('human_grades')) }}
-- The sums behind every agreement figure, per query, since the query is the unit of the intervals.
with compared as (
    select * from {{ ref('judgments__int_compared_labels') }}
),

pointwise as (
    select
        {% for name, term in {
            'pairs': '1',
            'exact_hits': 'case when grade = human_grade then 1 else 0 end',
            'near_hits': 'case when abs(grade - human_grade) <= 1 then 1 else 0 end',
            'ours': 'grade',
            'theirs': 'human_grade',
            'ours_squared': 'grade * grade',
            'theirs_squared': 'human_grade * human_grade',
            'products': 'grade * human_grade',
        }.items() %}
        {{ as_double('sum(' ~ term ~ ')') }} as {{ name }},
        {% endfor %}
        source,
        anchor_set,
        labels,
        query_id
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
    {% for name in [
        'preferences', 'preference_hits', 'mistakes', 'mistake_hits', 'well_ranked', 'well_ranked_hits',
    ] %}
    {{ as_double('coalesce(pairwise.' ~ name ~ ', 0)') }} as {{ name }},
    {% endfor %}
    pointwise.*
from pointwise
left join pairwise using (source, anchor_set, labels, query_id)
