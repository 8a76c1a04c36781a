{{ config(enabled=may_calibrate()) }}
-- Each pair that both clicks and people graded, with its signals and its query's fold. It teaches
-- the fit if its set is on the gating set's scale, or is the one that the user named. The queue's
-- chosen pairs are hard on purpose, so they help to weigh the signals, but not to set the scale.
with human_labels as (
    select
        *,
        is_gating or (
            {{ not setting('anchor_set') }}
            and is_two_level = bool_or(is_gating and is_two_level) over ()
        ) as is_teaching
    from {{ ref('judgments__int_human_labels') }}
    where source = 'clicks'
),

ranked as (
    select
        *,
        row_number() over (
            partition by query_id, doc_id
            order by is_teaching desc, anchor_set like '%-chosen' asc, recency asc
        ) as choice
    from human_labels
)

select
    signals.query_id,
    signals.doc_id,
    -- Ten folds, by query, since the pairs of one query err together.
    cast(signals.query_id % 10 as integer) as fold,
    ranked.is_teaching,
    ranked.is_teaching and ranked.anchor_set not like '%-chosen' as sets_scale,
    ranked.is_two_level,
    ranked.compared_grade * case when ranked.is_two_level then 3 else 1 end as human_grade,
    {{ grade_of('signals.share_of_best') }} as uncalibrated_grade,
    signals.share_of_best,
    signals.satisfied_rate,
    signals.click_rate,
    signals.satisfied_share,
    signals.sole_click_rate,
    signals.success_rate
from {{ ref('judgments__int_support') }} as signals
inner join ranked using (source, query_id, doc_id)
where ranked.choice = 1 and signals.withheld_reason is null
