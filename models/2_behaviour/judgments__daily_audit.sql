{{ ledger('days') }}
-- depends_on: {{ ref('judgments__continuity') }}
with logged_days as (
    select * from {{ ref('judgments__logged_days') }}
),

days as (
    select * from {{ ref('judgments__days') }}
),

unused_rows as (
    select
        'impressions' as feed,
        input,
        is_record,
        day,
        outcome
    from {{ ref('judgments__irregular_impressions') }}
    where outcome <> 'used'
    union all
    select
        feed,
        input,
        is_record,
        day,
        outcome
    from {{ ref('judgments__unused_actions') }}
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
    {% for table, sign in [('logged_days', 1), ('unused', -1)] %}
    union all
    select
        feed,
        input,
        is_record,
        day,
        'used' as outcome,
        {{ sign }} * row_count as row_count
    from {{ table }}
    {% endfor %}
)

select
    entries.day,
    {{ as_text('entries.feed') }} as feed,
    entries.input,
    entries.is_record,
    entries.outcome,
    {{ total('entries.row_count') }} as row_count
from entries
inner join days on entries.day = days.day and days.is_recounted
group by 1, 2, 3, 4, 5
having sum(entries.row_count) > 0
