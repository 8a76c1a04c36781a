-- Our grades and the three baselines, on the same pairs: those that both we and humans graded.
with human_labels as (
    select * from {{ ref('judgments__human_labels') }}
),

candidates as (
    select candidates.* from {{ ref('judgments__candidates') }} as candidates
    where
        candidates.grade is not null
        and candidates.query_id in (select human_labels.query_id from human_labels)
),

graded as (
    select
        *,
        coalesce({{ ratio('ctr', 'max(ctr) over (partition by source, query_id)') }}, 0)
            as ctr_share,
        min(mean_position) over (partition by source, query_id) / mean_position as rank_share
    from candidates
),

shared as (
    select
        graded.*,
        human_labels.anchor_set,
        human_labels.grade as human_grade
    from graded
    inner join human_labels using (source, query_id, doc_id)
),

constants as (
    {% for grade in range(4) %}
    select {{ grade }} as grade {{ 'union all' if not loop.last }}
    {% endfor %}
),

ranked_constants as (
    select
        shared.source,
        shared.anchor_set,
        constants.grade,
        row_number() over (
            partition by shared.source, shared.anchor_set
            order by
                {{ count_where('abs(shared.human_grade - constants.grade) <= 1') }} desc,
                {{ count_where('shared.human_grade = constants.grade') }} desc,
                constants.grade asc
        ) as choice
    from shared
    cross join constants
    group by shared.source, shared.anchor_set, constants.grade
)

{% for labels, grade, score in [
    ('derived', 'shared.grade', 'shared.score'),
    ('raw_ctr', grade_of('shared.ctr_share'), 'shared.ctr'),
    ('logged_rank', grade_of('shared.rank_share'), '-shared.mean_position'),
    ('constant', 'ranked_constants.grade', '0'),
] %}
select
    shared.source,
    shared.anchor_set,
    {{ as_text(quoted(labels)) }} as labels,
    shared.query_id,
    shared.doc_id,
    shared.mean_position,
    shared.human_grade,
    {{ grade }} as grade,
    {{ dialect().round(as_double(score), 9) }} as score
from shared
inner join ranked_constants
    on
        shared.source = ranked_constants.source
        and shared.anchor_set = ranked_constants.anchor_set
        and ranked_constants.choice = 1
{{ 'union all' if not loop.last }}
{% endfor %}
