{{ view() }}
-- The build closes after this view, so all that reads the logs or is in the read copy comes first.
-- depends_on: {{ ref('judgments__combined') }}
-- depends_on: {{ ref('judgments__changes') }}
-- depends_on: {{ ref('judgments__misplaced_results') }}
-- depends_on: {{ ref('judgments__query_health') }}
-- depends_on: {{ ref('judgments__rejected_rows') }}
{% if has_input('human_grades') %}
-- depends_on: {{ ref('judgments__rater_agreement') }}
{% endif %}
{% if has_input('query_aliases') %}
-- depends_on: {{ ref('judgments__spellings') }}
{% endif %}
{% if has_click_log() %}
-- depends_on: {{ ref('judgments__click_outcomes') }}
-- depends_on: {{ ref('judgments__experiments') }}
{% endif %}
-- A run that stopped on an error, or was killed, has its start and perhaps its version.
select
    builds.build_id,
    builds.invocation_id,
    coalesce(finished_runs.source, versions.source) as source,
    builds.started_at,
    finished_runs.finished_at,
    coalesce(finished_runs.status, case when builds.is_partial then 'partial' else 'error' end)
        as status,
    coalesce(
        finished_runs.outcome, case when builds.is_partial then 'partial' else 'unfinished' end
    ) as outcome,
    coalesce(finished_runs.version, versions.version) as version,
    pair_versions.version as pair_version,
    finished_runs.findings,
    finished_runs.window_start,
    finished_runs.window_end,
    finished_runs.requests,
    finished_runs.impressions,
    finished_runs.clicks,
    finished_runs.satisfied_clicks,
    finished_runs.candidates,
    finished_runs.labels,
    finished_runs.changed_grades,
    finished_runs.anchor_set,
    finished_runs.pairs,
    finished_runs.queries,
    finished_runs.exact,
    finished_runs.within_one,
    finished_runs.kappa,
    finished_runs.pairwise_accuracy,
    finished_runs.mistakes_caught
from {{ ref_in_view('judgments__builds') }} as builds
left join {{ ref_in_view('judgments__finished_runs') }} as finished_runs using (build_id)
left join {{ ref_in_view('judgments__versions') }} as versions
    on builds.build_id = versions.build_id and finished_runs.build_id is null
left join {{ ref_in_view('judgments__pair_versions') }} as pair_versions
    on
        builds.build_id = pair_versions.build_id
        and coalesce(finished_runs.source, versions.source) = pair_versions.source
