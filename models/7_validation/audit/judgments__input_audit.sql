-- What became of every row read, by input and outcome. An input's counts add up to its rows.
with
{% if has_click_log() %}
daily_audit as (
    select * from {{ ref('judgments__daily_audit') }}
    where is_record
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
    from {{ ref('judgments__int_logged_days') }} as logged_days
    left join counted_totals using (feed, input, day)
    where logged_days.is_record
),

{% endif %}

entries as (
    {% if has_click_log() %}
    select
        daily_audit.input,
        case
            when daily_audit.outcome <> 'used' then daily_audit.outcome
            when days.day > days.log_end and days.impressions > 0 then 'dated_ahead'
            when {{ is_for_window('daily_audit.feed') }} then 'used'
            else 'outside_window'
        end as outcome,
        daily_audit.row_count,
        {{ is_faulty('daily_audit.outcome') }} as is_fault
    from daily_audit
    inner join compared using (feed, input, day)
    inner join {{ ref('judgments__days') }} as days using (day)
    where compared.gained >= 0
    union all
    select
        input,
        case when gained > 0 then 'late' else 'counted_earlier' end as outcome,
        case when gained > 0 then gained else row_count end as row_count,
        false as is_fault
    from compared
    where gained <> 0
    {% endif %}
    {{ 'union all' if has_click_log() and has_whole_inputs() }}
    {% if has_whole_inputs() %}
    select
        input,
        outcome,
        1 as row_count,
        is_fault
    from {{ ref('judgments__int_whole_input_rows') }}
    {% endif %}
)

select
    input,
    outcome,
    {{ total('row_count') }} as row_count,
    bool_or(is_fault) as is_fault
from entries
group by input, outcome
