{{ enabled_with('human_grades') }}
-- One row per pair that both we and humans graded, for each kind of labels: ours, with and without
-- calibration, and the baselines. All are on the humans' scale: 0 to 3, or 0 and 1 for two levels.
with graded as (
    select
        *,
        coalesce({{ ratio('ctr', 'max(ctr) over same_query') }}, 0) as ctr_share,
        min(mean_position) over same_query / mean_position as rank_share
    from {{ ref('judgments__candidates') }}
    where grade is not null
    window same_query as (partition by source, query_id)
),

-- Grades that were fitted to the human ones are tested as they came out without their own query.
held_out as (
    select * from (
        {{ ref_or_empty('judgments__int_held_out_grades', may_calibrate(), text='doc_id',
            bigint='query_id', integer='grade', double='score') }}
    ) as grades
    cross join ({{ used_calibration() }}) as fit
),

shared as (
    select
        graded.*,
        coalesce(held_out.grade, graded.grade) as derived_grade,
        coalesce(held_out.score, graded.score) as derived_score,
        human_labels.anchor_set,
        human_labels.is_two_level,
        human_labels.compared_grade as human_grade
    from graded
    inner join {{ ref('judgments__int_human_labels') }} as human_labels
        using (source, query_id, doc_id)
    left join held_out using (source, query_id, doc_id)
),

-- The baseline `constant` gives every pair the one grade that suits the set best.
constants as (
    select
        shared.source,
        shared.anchor_set,
        grades.constant_grade,
        row_number() over (
            partition by shared.source, shared.anchor_set
            order by
                {{ count_where('abs(human_grade - constant_grade) <= 1') }} desc,
                {{ count_where('human_grade = constant_grade') }} desc,
                grades.constant_grade asc
        ) as choice
    from shared
    cross join (values (0), (1), (2), (3)) as grades (constant_grade)
    group by 1, 2, 3
),

{% if has_input('model_scores') %}
scored_by_models as (
    select
        shared.*,
        scores.model,
        scores.score as model_score,
        count(*) over (partition by shared.source, shared.anchor_set, scores.model) as scored
    from shared
    inner join {{ ref('judgments__int_model_scores') }} as scores using (query_id, doc_id)
),

-- The model that scored the most pairs stands beside us. Its scores are cut into our own mix of
-- grades: if a fifth of ours are 0, so is its lowest fifth. No human grade plays a part in that.
model_places as (
    select
        *,
        dense_rank() over (
            partition by source, anchor_set
            order by scored desc, {{ dialect().byte_order('model') }} asc
        ) as choice,
        rank() over (partition by source, anchor_set, model order by model_score)
        + (count(*) over (partition by source, anchor_set, model, model_score) - 1) / 2.0 as place
    from scored_by_models
),

{% endif %}
each_kind as (
    select * from shared
    inner join constants using (source, anchor_set)
    cross join ({{ one_row_each('labels', label_kinds()) }}) as kinds
    where constants.choice = 1
),

{% set kept = 'source, anchor_set, query_id, doc_id, mean_position, human_grade, is_two_level' %}
labelled as (
    select
        {{ kept }},
        labels,
        case labels
            when 'derived' then derived_grade
            when 'uncalibrated' then {{ grade_of('share_of_best') }}
            when 'raw_ctr' then {{ grade_of('ctr_share') }}
            when 'logged_rank' then {{ grade_of('rank_share') }}
            else constant_grade
        end as own_grade,
        case labels
            when 'derived' then derived_score
            when 'uncalibrated' then uncalibrated_score
            when 'raw_ctr' then ctr
            when 'logged_rank' then -mean_position
            else 0
        end as own_score
    from each_kind
    where labels <> 'model'
    {% if has_input('model_scores') %}
    union all
    select
        {{ kept }},
        'model' as labels,
        case
            {% for grade in [3, 2, 1] %}
            when place > count(case when grade < {{ grade }} then 1 end) over same_set
                then {{ grade }}
            {% endfor %}
            else 0
        end as own_grade,
        model_score as own_score
    from model_places
    where choice = 1
    window same_set as (partition by source, anchor_set)
    {% endif %}
)

select
    {{ kept }},
    labels,
    case
        when labels = 'constant' or not is_two_level then own_grade
        -- Against two levels, a 2 or a 3 says relevant.
        when own_grade >= 2 then 1
        else 0
    end as grade,
    round(1e9 * own_score) / 1e9 as score
from labelled
