-- The gate itself. Publishing reads this, so `dbt run` refuses what `dbt build` would.
with proposals as (
    select * from {{ ref('judgments__proposals') }}
),

agreement as (
    select * from {{ ref('judgments__agreement') }}
    where labels = 'derived' and is_gating
),

checks as (
    select
        source,
        bool_or(level = 'fail') as has_failed,
        bool_or(level = 'hold') as is_held,
        {{ dialect().join_sorted('name', 'name') }} as findings
    from {{ ref('judgments__checks') }}
    group by source
)

select
    proposals.*,
    agreement.anchor_set,
    agreement.{{ agreement_columns() | join(', agreement.') }},
    checks.findings,
    case when checks.has_failed then 'fail' else agreement.status end as status,
    case
        when checks.has_failed or agreement.status = 'fail' then 'refused'
        when checks.is_held then 'held'
        when proposals.is_unchanged then 'unchanged'
        else 'published'
    end as outcome
from proposals
inner join agreement on proposals.source = agreement.source
left join checks on proposals.source = checks.source
