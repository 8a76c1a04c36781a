{{ config(enabled=has_input('human_grades')) }}
-- Our grades, with and without calibration, and the three baselines, on the pairs that humans
-- graded. All are on the humans' scale: 0 to 3, or 0 and 1 where they used two levels.
with human_labels as (
    select * from {{ ref('judgments__int_human_labels') }}
),

candidates as (
    select candidates.* from {{ ref('judgments__candidates') }} as candidates
    where
        candidates.grade is not null
        and candidates.query_id in (select human_labels.query_id from human_labels)
),

held_out as (
    {{ ref_or_empty('judgments__int_held_out_grades', may_calibrate(), text='doc_id',
        bigint='query_id', integer='grade', double='score') }}
),

fit as (
    {{ used_calibration() }}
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
        coalesce(held_out.grade, graded.grade) as derived_grade,
        coalesce(held_out.score, graded.score) as derived_score,
        human_labels.anchor_set,
        human_labels.is_two_level,
        human_labels.compared_grade as human_grade
    from graded
    inner join human_labels
        on
            graded.source = human_labels.source and graded.query_id = human_labels.query_id
            and graded.doc_id = human_labels.doc_id
    left join fit on graded.source = fit.source
    left join held_out
        on
            graded.query_id = held_out.query_id and graded.doc_id = held_out.doc_id
            and fit.source is not null
),

constants as (
    select 0 as grade
    union all
    select 1 as grade
    union all
    select 2 as grade
    union all
    select 3 as grade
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
),

kinds as (
    {{ one_row_each('labels', label_kinds()) }}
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

-- The model that scored the most pairs. It takes our own mix of grades, and no human one.
model_places as (
    select
        *,
        dense_rank() over (
            partition by source, anchor_set
            order by scored desc, {{ dialect().byte_order('model') }} asc
        ) as choice,
        rank() over (partition by source, anchor_set, model order by model_score)
        + (count(*) over (partition by source, anchor_set, model, model_score) - 1) / 2.0 as place,
        count(case when grade < 1 then 1 end) over same_model as under_1,
        count(case when grade < 2 then 1 end) over same_model as under_2,
        count(case when grade < 3 then 1 end) over same_model as under_3
    from scored_by_models
    window same_model as (partition by source, anchor_set, model)
),

{% endif %}
labelled as (
    select
        shared.source,
        shared.anchor_set,
        shared.query_id,
        shared.doc_id,
        shared.mean_position,
        shared.human_grade,
        shared.is_two_level,
        kinds.labels,
        case kinds.labels
            when 'derived' then shared.derived_grade
            when 'uncalibrated' then {{ grade_of('shared.share_of_best') }}
            when 'raw_ctr' then {{ grade_of('shared.ctr_share') }}
            when 'logged_rank' then {{ grade_of('shared.rank_share') }}
        end as own_grade,
        case kinds.labels
            when 'derived' then shared.derived_score
            when 'uncalibrated' then shared.uncalibrated_score
            when 'raw_ctr' then shared.ctr
            when 'logged_rank' then -shared.mean_position
            else 0
        end as own_score
    from shared
    cross join kinds
    where kinds.labels <> 'model'
    {% if has_input('model_scores') %}
    union all
    select
        source,
        anchor_set,
        query_id,
        doc_id,
        mean_position,
        human_grade,
        is_two_level,
        'model' as labels,
        case
            when place > under_3 then 3 when place > under_2 then 2 when place > under_1 then 1
            else 0
        end as own_grade,
        model_score as own_score
    from model_places
    where choice = 1
    {% endif %}
)

select
    labelled.source,
    labelled.anchor_set,
    labelled.labels,
    labelled.query_id,
    labelled.doc_id,
    labelled.mean_position,
    labelled.human_grade,
    case
        when labelled.labels = 'constant' then ranked_constants.grade
        when not labelled.is_two_level then labelled.own_grade
        -- Against two levels, a 2 or a 3 says relevant.
        when labelled.own_grade >= 2 then 1
        else 0
    end as grade,
    {{ dialect().round(as_double('labelled.own_score'), 9) }} as score
from labelled
inner join ranked_constants
    on
        labelled.source = ranked_constants.source
        and labelled.anchor_set = ranked_constants.anchor_set
        and ranked_constants.choice = 1
