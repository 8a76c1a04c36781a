-- Documents that humans graded 2 or 3 and that no request for their query showed in the window.
-- Clicks can say nothing of them: they are the ranker's misses.
{{ config(enabled=has_input('human_grades')) }}
select
    human_labels.source,
    human_labels.context,
    human_labels.query,
    human_labels.doc_id,
    human_labels.grade as human_grade,
    query_totals.requests
from ({{ newest_human_labels() }}) as human_labels
inner join {{ ref('judgments__int_query_totals') }} as query_totals using (source, query_id)
left join {{ ref('judgments__candidates') }} as candidates using (source, query_id, doc_id)
where
    human_labels.scaled_grade >= 2 and query_totals.requests > 0
    and candidates.impressions is null
order by
    query_totals.requests desc, human_labels.grade desc,
    human_labels.query asc, human_labels.doc_id asc
