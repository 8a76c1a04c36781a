-- Every source has a row, also one without human grades, so that `unanchored` can be said of it.
with human_labels as (
    select * from {{ ref('judgments__human_labels') }}
),

evidence as (
    select * from {{ ref('judgments__evidence') }}
),

sources as (
    {% for source, is_given in [
        ('clicks', has_click_log()), ('citations', has_input('retrievals')),
    ] %}
    select {{ as_text(quoted(source)) }} as source
    where {{ is_given | lower }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

matched as (
    select
        human_labels.source,
        human_labels.anchor_set,
        human_labels.is_gating,
        count(*) as human_grades,
        bool_or(human_labels.is_two_level) as is_two_level,
        count(evidence.doc_id) as shown_grades,
        {{ content_hash('human_labels') }} as human_grades_hash
    from human_labels
    left join evidence using (source, query_id, doc_id)
    group by 1, 2, 3
),

gating_sets as (
    select
        sources.source,
        matched.anchor_set,
        true as is_gating
    from sources
    left join matched on sources.source = matched.source and matched.is_gating
    union all
    select
        matched.source,
        matched.anchor_set,
        false as is_gating
    from matched
    inner join sources on matched.source = sources.source
    where not matched.is_gating
)

select
    gating_sets.*,
    coalesce(matched.human_grades, 0) as human_grades,
    coalesce(matched.is_two_level, false) as is_two_level,
    matched.human_grades_hash,
    -- Grades that fit the other source's documents were not meant for this one.
    coalesce(sum(matched.shown_grades) over (partition by gating_sets.anchor_set) = 0, false)
        as matches_nothing
from gating_sets
left join matched
    on gating_sets.source = matched.source and gating_sets.anchor_set = matched.anchor_set
