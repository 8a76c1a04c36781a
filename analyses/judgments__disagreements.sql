-- Grades that are two or more from the human one: the widest gap, then the most evidence, first.
{{ config(enabled=has_input('human_grades')) }}
-- A set of grades with only two levels, relevant or not, counts as 3 or 0.
select
    candidates.source,
    candidates.context,
    candidates.query,
    candidates.doc_id,
    candidates.grade,
    human_labels.grade as human_grade,
    human_labels.raters,
    candidates.evidence,
    candidates.mean_position,
    candidates.clicks,
    candidates.satisfied_clicks,
    candidates.successes
from {{ ref('judgments__candidates') }} as candidates
inner join ({{ newest_human_labels() }}) as human_labels using (source, query_id, doc_id)
where abs(candidates.grade - human_labels.scaled_grade) >= 2
order by
    abs(candidates.grade - human_labels.scaled_grade) desc, candidates.evidence desc,
    candidates.query_id asc, candidates.doc_id asc
