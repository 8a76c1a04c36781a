{{ ledger() }}
{{ check_settings() }}
{{ require_a_log() }}
-- One row per run that started, with its settings, which are checked here before anything else.
with earlier_builds as (
    {{ stored('judgments__builds', bigint='build_id') }}
)

select
    coalesce(max(build_id), 0) + 1 as build_id,
    {{ quoted(invocation_id) }} as invocation_id,
    cast('{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") }}' as timestamp) as started_at,
    {{ is_demo() }} as is_demo,
    {{ flags.FULL_REFRESH or setting('backfill_from') is not none }} as is_backfill,
    {{ quoted(settings_json('all')) }} as settings,
    {{ quoted(settings_json('labels')) }} as label_settings,
    {{ quoted(settings_json('counts')) }} as count_settings,
    {{ is_partial_run() }} as is_partial,
    {{ format_version() }} as format_version
from earlier_builds
