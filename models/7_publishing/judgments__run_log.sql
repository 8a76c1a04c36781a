{{ config(materialized='view', post_hook=[
    "{{ click_judgments.announce_run() }}",
]) }}
-- depends_on: {{ ref('judgments__current') }}
-- depends_on: {{ ref('judgments__history') }}
-- depends_on: {{ ref('judgments__pair_history') }}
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
    coalesce(finished_runs.status, 'error') as status,
    coalesce(finished_runs.outcome, 'unfinished') as outcome,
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
