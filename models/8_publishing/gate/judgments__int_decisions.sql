-- The gate itself, for grades and for pairs. Publishing reads this, so `dbt run` refuses what
-- `dbt build` would. Pairs fall with their source's grades when those fail or were retracted, but
-- not when too few questions repeat for any grade.
with proposals as (
    select * from {{ ref('judgments__int_proposals') }}
),

verdicts as (
    select * from {{ ref('judgments__int_verdicts') }}
    where is_deciding
),

checks as (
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
        verdicts.anchor_set,
        verdicts.human_grades,
        checks.findings,
        case
            when proposals.product = 'grades' and checks.has_failed then 'fail' else verdicts.status
        end as status,
        case
            when checks.has_failed or verdicts.status = 'fail' then 'refused'
            when proposals.hold_reason is not null then 'held'
            when proposals.is_unchanged then 'unchanged'
            when grades.hold_reason = 'retracted' then 'held'
            else 'published'
        end as outcome
    from proposals
    inner join verdicts using (source, product)
    inner join proposals as grades on proposals.source = grades.source and grades.product = 'grades'
    left join checks on proposals.source = checks.source
)

select
    *,
    case outcome when 'published' then next_version when 'unchanged' then current_version end
        as version
from decided
