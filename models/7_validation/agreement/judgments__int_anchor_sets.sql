{{ config(enabled=has_input('human_grades')) }}
-- Each set of human grades, for each source: its size, its scale, and how much of it was shown.
select
    human_labels.source,
    human_labels.anchor_set,
    human_labels.is_gating,
    count(*) as human_grades,
    bool_or(human_labels.is_two_level) as is_two_level,
    count(evidence.doc_id) as shown_grades,
    {{ content_hash('human_labels') }} as human_grades_hash
from {{ ref('judgments__int_human_labels') }} as human_labels
left join {{ ref('judgments__int_evidence') }} as evidence using (source, query_id, doc_id)
group by 1, 2, 3
