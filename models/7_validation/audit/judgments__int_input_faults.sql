{{ config(materialized='ephemeral') }}
-- The share of broken rows, over the window and over the days of this run, whichever is worse.
with counted as (
    {% if has_click_log() %}
    {% for span, condition in [('window', 'true'), ('run', 'days.is_recounted')] %}
    select
        'clicks' as source,
        daily_audit.feed,
        '{{ span }}' as span,
        daily_audit.outcome,
        daily_audit.row_count,
        {{ is_faulty('daily_audit.outcome') }} as is_fault
    from {{ ref('judgments__daily_audit') }} as daily_audit
    inner join {{ ref('judgments__days') }} as days on daily_audit.day = days.day
    where {{ is_for_window('days', 'daily_audit.feed') }} and {{ condition }}
    union all
    {% endfor %}
    {% endif %}
    select
        case
            when input = 'retrievals' or not {{ has_click_log() | lower }}
                then 'citations'
            else 'clicks'
        end as source,
        input as feed,
        'run' as span,
        outcome,
        row_count,
        is_fault
    from {{ ref('judgments__input_audit') }}
    where input not in ('impressions', 'clicks', 'events') and outcome <> 'outside_window'
),

outcomes as (
    select
        source,
        feed,
        span,
        outcome,
        is_fault,
        sum(row_count) as row_count
    from counted
    group by 1, 2, 3, 4, 5
),

shares as (
    select
        *,
        {{ ratio(
            'sum(case when is_fault then row_count end) over (partition by feed, span)',
            'sum(row_count) over (partition by feed, span)'
        ) }} as faulty_share
    from outcomes
),

ranked as (
    select
        *,
        row_number() over (
            partition by feed order by faulty_share desc, row_count desc, outcome asc
        ) as choice
    from shares
    where is_fault
)

select
    source,
    feed,
    faulty_share,
    outcome as commonest_fault,
    faulty_share > 0.5 and feed in ('impressions', 'clicks', 'ubi', 'retrievals') as is_fatal
from ranked
where choice = 1
