with logged_days as (
    select * from {{ ref('judgments__logged_days') }}
    where is_record
),

daily_audit as (
    select * from {{ ref('judgments__daily_audit') }}
    where is_record
),

days as (
    select * from {{ ref('judgments__days') }}
),

counted_totals as (
    select
        feed,
        input,
        day,
        sum(row_count) as row_count
    from daily_audit
    group by feed, input, day
),

-- A day that is not recounted keeps the outcomes it had; what it has gained since is late.
compared as (
    select
        logged_days.*,
        logged_days.row_count - coalesce(counted_totals.row_count, 0) as gained
    from logged_days
    left join counted_totals using (feed, input, day)
),

entries as (
    select
        daily_audit.input,
        case
            when
                daily_audit.outcome = 'used'
                and not coalesce({{ is_for_window('days', 'daily_audit.feed') }}, false)
                then 'outside_window'
            else daily_audit.outcome
        end as outcome,
        daily_audit.row_count,
        {{ is_faulty('daily_audit.outcome') }} as is_fault
    from daily_audit
    inner join compared using (feed, input, day)
    inner join days using (day)
    where compared.gained >= 0
    union all
    select
        input,
        case when gained > 0 then 'late' else 'counted_earlier' end as outcome,
        case when gained > 0 then gained else row_count end as row_count,
        false as is_fault
    from compared
    where gained <> 0
    union all
    select
        input,
        outcome,
        1 as row_count,
        is_fault
    from {{ ref('judgments__stg_unused_records') }}
    union all
    select
        input,
        fault as outcome,
        1 as row_count,
        {{ is_faulty('fault') }} as is_fault
    from {{ ref('judgments__stg_human_grades') }}
    where fault is not null
    union all
    select
        'human_grades' as input,
        case when is_duplicate then 'duplicate' else 'used' end as outcome,
        1 as row_count,
        false as is_fault
    from {{ ref('judgments__human_ratings') }}
    union all
    select
        'retrievals' as input,
        outcome,
        1 as row_count,
        is_fault
    from {{ ref('judgments__answer_chunks') }}
    union all
    select * from {{ ref('judgments__run_audit') }}
)

select
    {{ as_text('input') }} as input,
    outcome,
    {{ total('row_count') }} as row_count,
    bool_or(is_fault) as is_fault
from entries
group by input, outcome
