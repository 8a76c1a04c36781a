-- depends_on: {{ ref('judgments__propensities') }}
-- One row per source, query and document, with position divided out. `examinations` is how often it
-- was looked at: 100 showings at a place that a quarter of users see are 25. The results of queries
-- that were asked once are left to judgments__int_scores, which works them out when it is read.
{{ evidence_of(ref('judgments__int_position_counts')) }}
