-- Appeal, satisfaction, success and human relevance side by side, the most examined pairs first.
{{ config(enabled=has_input('human_grades')) }}
select
    candidates.source,
    candidates.context,
    candidates.query,
    candidates.doc_id,
    candidates.examinations,
    candidates.clicks / candidates.examinations as appeal,
    candidates.relevance,
    candidates.success,
    candidates.sdbn,
    candidates.grade,
    human_labels.grade as human_grade
from {{ ref('judgments__candidates') }} as candidates
left join ({{ newest_human_labels() }}) as human_labels
    using (source, query_id, doc_id)
order by candidates.examinations desc, candidates.query_id asc, candidates.doc_id asc
