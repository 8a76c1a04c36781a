{{ config(materialized='view') }}
-- The build closes after this view, so all that reads the logs or is in the read copy comes first.
-- depends_on: {{ ref('judgments__pairs') }}
-- depends_on: {{ ref('judgments__rater_agreement') }}
-- depends_on: {{ ref('judgments__rejected_rows') }}
with builds as (
    select * from {{ lasting(ref('judgments__builds')) }}
),

finished_runs as (
    select * from {{ lasting(ref('judgments__finished_runs')) }}
),

versions as (
    select * from {{ lasting(ref('judgments__versions')) }}
)

-- A run that stopped on an error, or was killed, has its start and perhaps its version.
select
    builds.build_id,
    builds.invocation_id,
    coalesce(finished_runs.source, versions.source) as source,
    builds.started_at,
    finished_runs.finished_at,
    coalesce(finished_runs.status, case when builds.is_partial then 'partial' else 'error' end)
        as status,
    coalesce(finished_runs.outcome, case when builds.is_partial then 'partial' else 'unfinished' end)
        as outcome,
    coalesce(finished_runs.version, versions.version) as version,
    pair_versions.version as pair_version,
    finished_runs.{{ run_columns() | join(', finished_runs.') }}
from builds
left join finished_runs on builds.build_id = finished_runs.build_id
left join versions on builds.build_id = versions.build_id and finished_runs.build_id is null
left join {{ lasting(ref('judgments__pair_versions')) }} as pair_versions
    on
        builds.build_id = pair_versions.build_id
        and coalesce(finished_runs.source, versions.source) = pair_versions.source
