{{ ledger('days') }}
-- depends_on: {{ ref('judgments__int_continuity') }}
-- One row per day, feed and outcome: what became of the day's rows. It outlasts the raw logs.
with entries as (
    select
        feed,
        input,
        is_record,
        day,
        outcome,
        count(*) as row_count
    from {{ ref('judgments__int_irregular_rows') }}
    where outcome <> 'used'
    group by 1, 2, 3, 4, 5
    union all
    select
        feed,
        input,
        is_record,
        day,
        'used' as outcome,
        row_count
    from {{ ref('judgments__int_logged_days') }}
),

-- What was read and not set aside was used.
balanced as (
    select
        day,
        feed,
        input,
        is_record,
        outcome,
        cast(case
            when outcome = 'used'
                then row_count - sum(case when outcome = 'used' then 0 else row_count end)
                    over (partition by feed, input, is_record, day)
            else row_count
        end as bigint) as row_count
    from entries
)

select * from balanced
where row_count > 0 and {{ is_recounted('day') }}
