{{ config(enabled=has_click_log()) }}
{{ ledger('days') }}
-- depends_on: {{ ref('judgments__int_continuity') }}
-- What became of each day's rows, kept so that the audit outlasts the raw logs.
with days as (
    select * from {{ ref('judgments__days') }}
),

unused_rows as (
    select
        'impressions' as feed,
        input,
        is_record,
        day,
        outcome
    from {{ ref('judgments__int_irregular_impressions') }}
    where outcome <> 'used'
    {% if has_click_feed() or has_event_feed() %}
    union all
    select
        feed,
        input,
        is_record,
        day,
        outcome
    from {{ ref('judgments__int_unused_actions') }}
    {% endif %}
),

unused as (
    select
        feed,
        input,
        is_record,
        day,
        outcome,
        count(*) as row_count
    from unused_rows
    group by 1, 2, 3, 4, 5
),

-- What was read and not set aside was used.
entries as (
    select * from unused
    union all
    select
        feed,
        input,
        is_record,
        day,
        'used' as outcome,
        row_count
    from {{ ref('judgments__int_logged_days') }}
    union all
    select
        feed,
        input,
        is_record,
        day,
        'used' as outcome,
        -row_count as row_count
    from unused
)

select
    entries.day,
    entries.feed,
    entries.input,
    entries.is_record,
    entries.outcome,
    {{ total('entries.row_count') }} as row_count
from entries
inner join days on entries.day = days.day and days.is_recounted
group by 1, 2, 3, 4, 5
having sum(entries.row_count) > 0
