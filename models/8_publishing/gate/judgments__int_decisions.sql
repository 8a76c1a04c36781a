-- The gate itself, for grades and for pairs. Publishing reads this, so `dbt run` refuses what
-- `dbt build` would. Pairs fall with their source's grades when those fail or were retracted, but
-- not when too few questions repeat for any grade.
with checks as (
    select
        source,
        bool_or(level = 'fail') as has_failed,
        {{ dialect().join_sorted('name', 'name') }} as findings
    from {{ ref('judgments__checks') }}
    where level <> 'note'
    group by source
),

decided as (
    select
        proposals.*,
        checks.findings,
        case
            when proposals.product = 'grades' and checks.has_failed then 'fail'
            else proposals.verdict
        end as status,
        case
            when checks.has_failed or proposals.verdict = 'fail' then 'refused'
            when proposals.hold_reason is not null then 'held'
            when proposals.is_unchanged then 'unchanged'
            when grades.hold_reason = 'retracted' then 'held'
            else 'published'
        end as outcome
    from {{ ref('judgments__int_proposals') }} as proposals
    inner join {{ ref('judgments__int_proposals') }} as grades using (source)
    left join checks using (source)
    where grades.product = 'grades'
)

select
    *,
    case outcome when 'published' then next_version when 'unchanged' then current_version end
        as version
from decided
