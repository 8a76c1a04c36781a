{{ ledger(publishes=true) }}
-- depends_on: {{ ref('judgments__pair_versions') }}
with decisions as (
    select * from {{ ref('judgments__decisions') }}
),

versions as (
    select * from {{ ref('judgments__versions') }}
),

recorded as (
    {{ stored('judgments__finished_runs', {'source': 'text', 'build_id': 'bigint'}) }}
)

select
    decisions.build_id,
    decisions.source,
    {{ now_utc() }} as finished_at,
    versions.version,
    decisions.{{ run_columns() | join(', decisions.') }},
    decisions.status,
    decisions.outcome,
    decisions.last_day_requests
from decisions
left join versions on decisions.source = versions.source and decisions.build_id = versions.build_id
left join recorded on decisions.source = recorded.source and decisions.build_id = recorded.build_id
where
    recorded.build_id is null
    and (decisions.outcome <> 'published' or versions.version is not null)
