{{ ledger(publishes=true) }}
-- One row per published build and graded pair. A run adds rows only if the gate let it publish.
-- Nobody sees them until judgments__versions has that build's row, which is written after, so a
-- killed run leaves no half of a version.
select
    candidates.source,
    decisions.build_id,
    candidates.query_id,
    candidates.doc_id,
    candidates.grade,
    candidates.score,
    candidates.share_of_best,
    candidates.impressions,
    candidates.clicks,
    candidates.satisfied_clicks,
    candidates.successes,
    candidates.users,
    candidates.mean_position,
    candidates.examinations,
    candidates.relevance,
    candidates.relevance_low,
    candidates.relevance_high,
    candidates.known_clicks,
    candidates.bounces,
    candidates.estimated_satisfied,
    candidates.sole_clicks,
    candidates.uncalibrated_score,
    absences.absence
from {{ ref('judgments__candidates') }} as candidates
left join {{ ref('judgments__int_support') }} as absences using (source, query_id, doc_id)
inner join {{ ref('judgments__int_decisions') }} as decisions using (source)
where
    decisions.product = 'grades' and decisions.outcome = 'published'
    and candidates.grade is not null
