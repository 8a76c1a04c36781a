{{ config(materialized='ephemeral') }}
-- Each current grade with its place in the best order of its query. Results of one grade keep the
-- order that they had, since what parts them is mostly noise.
with standing as (
    {{ current_versions() }}
),

labels as (
    {{ labels_of('standing') }}
)

select
    labels.*,
    standing.is_curve_assumed,
    -- Satisfied clicks per examination, with the clicks of unknown dwell as they were estimated.
    labels.relevance * coalesce(labels.estimated_satisfied / nullif(labels.satisfied_clicks, 0), 1)
        as satisfied_rate,
    row_number() over (
        partition by labels.source, labels.query_id
        order by
            labels.grade desc, labels.mean_position asc,
            {{ dialect().byte_order('labels.doc_id') }} asc
    ) as best_position
from labels
inner join standing on labels.source = standing.source
