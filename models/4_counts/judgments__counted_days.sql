{{ ledger('days') }}
-- Written after the other daily tables, so a run that is killed before this counts its days again.
-- depends_on: {{ ref('judgments__daily_counts') }}
-- depends_on: {{ ref('judgments__daily_queries') }}
-- depends_on: {{ ref('judgments__daily_weights') }}
-- depends_on: {{ ref('judgments__daily_experiments') }}
-- depends_on: {{ ref('judgments__query_texts') }}
with days as (
    select * from {{ ref('judgments__days') }}
),

feeds as (
    select
        day,
        bool_or(feed = 'impressions' and outcome = 'used') as has_used_rows,
        bool_or(outcome in ('awaiting_clicks', 'dated_ahead')) as is_waiting,
        2 * sum(case when {{ is_faulty('outcome') }} then row_count else 0 end) > sum(row_count)
            as is_broken
    from {{ ref('judgments__daily_audit') }}
    where feed in ('impressions', 'clicks')
    group by day, feed
),

states as (
    select
        day,
        bool_or(has_used_rows) as has_used_rows,
        -- Such a day stays open past the lookback, so that the mended log reaches it.
        not bool_or(is_waiting or is_broken) as is_settled
    from feeds
    group by day
)

select
    days.day,
    days.impressions,
    days.clicks,
    days.events,
    days.first_shown_at,
    coalesce(states.has_used_rows, false) as has_used_rows,
    coalesce(states.is_settled, true) as is_settled,
    {{ quoted(settings_json('counts')) }} as count_settings,
    (select max(builds.build_id) from {{ ref('judgments__builds') }} as builds) as build_id,
    days.last_shown_at,
    {{ as_text(counting_method()) }} as method,
    -- A click or event up to this moment was there to be counted for the day's searches.
    (
        select max(logged.last_action_at) from days as logged
        where not {{ is_in_future('logged.day') }}
    ) as actions_until
from days
left join states using (day)
where days.is_recounted
