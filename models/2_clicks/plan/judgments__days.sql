{{ config(enabled=has_click_log()) }}
-- The plan of this run: which days it recounts from the raw logs, and which make the window.
{% set lookback = setting('lookback_days') %}
{% set backfill_from = setting('backfill_from') %}
{% set count_settings = quoted(settings_json('counts')) %}
with logged as (
    select * from {{ ref('judgments__int_logged_days') }}
),

builds as (
    select * from {{ ref('judgments__builds') }}
),

counted as (
    {{ stored('judgments__counted_days', {
        'day': 'date', 'impressions': 'bigint', 'clicks': 'bigint', 'events': 'bigint',
        'first_shown_at': 'timestamp', 'last_shown_at': 'timestamp', 'has_used_rows': 'boolean',
        'is_settled': 'boolean', 'count_settings': 'text', 'build_id': 'bigint', 'method': 'text',
    }) }}
),

-- Format 1 kept the time of a day's last used search, and a bot's may have come a little later.
format_1_ends as (
    select
        searches.day,
        max(searches.last_shown_at) as last_shown_at
    from (
        {{ stored('judgments__daily_queries', {'day': 'date', 'last_shown_at': 'timestamp'}) }}
    ) as searches
    inner join counted on searches.day = counted.day
    where counted.last_shown_at is null
    group by searches.day
),

logged_days as (
    select
        day,
        cast(sum(case when feed = 'impressions' then row_count else 0 end) as bigint)
            as impressions,
        cast(sum(case when feed = 'clicks' then row_count else 0 end) as bigint) as clicks,
        cast(sum(case when feed = 'events' then row_count else 0 end) as bigint) as events,
        min(first_at) as first_shown_at,
        max(last_at) as last_shown_at
    from logged
    group by day
),

compared as (
    select
        coalesce(logged_days.day, counted.day) as day,
        coalesce(logged_days.impressions, 0) as impressions,
        coalesce(counted.impressions, 0) as counted_impressions,
        coalesce(logged_days.clicks, 0) as clicks,
        coalesce(counted.clicks, 0) as counted_clicks,
        coalesce(logged_days.events, 0) as events,
        coalesce(counted.events, 0) as counted_events,
        logged_days.first_shown_at,
        logged_days.last_shown_at,
        counted.first_shown_at as counted_from,
        coalesce(counted.last_shown_at, format_1_ends.last_shown_at) as counted_until,
        coalesce(counted.last_shown_at, format_1_ends.last_shown_at + interval '1' hour)
            as new_after,
        coalesce(counted.has_used_rows, false) as has_used_rows,
        coalesce(counted.is_settled, true) as is_settled,
        coalesce(counted.count_settings <> {{ count_settings }}, false) as is_stale,
        coalesce(counted.method, '') <> {{ counting_method() }} as is_outdated
    from logged_days
    full outer join counted on logged_days.day = counted.day
    left join format_1_ends on counted.day = format_1_ends.day
),

volumes as (
    select
        day,
        greatest(impressions, counted_impressions) as volume,
        least(first_shown_at, counted_from) as first_at,
        greatest(last_shown_at, counted_until) as last_at
    from compared
),

log_end as (
    {{ log_end('volumes') }}
),

-- The lookback starts from the last day that was counted with more than a trickle.
bounds as (
    select
        max(log_end.last_day) as log_end,
        {{ as_of_day() or 'max(log_end.last_day)' }} as window_end,
        max(case
            when
                compared.has_used_rows and compared.counted_impressions >= log_end.steady_volume
                and compared.day > {{ undated() }} and compared.day <= log_end.last_day
                then compared.day
        end) as last_counted_day
    from compared
    cross join log_end
),

-- A new feed changes old days. So may a backfill, or a run with other settings, that was killed.
reasons_to_recount_all as (
    select 1 as found
    from compared
    having
        (sum(clicks) > 0 and sum(counted_clicks) = 0)
        or (sum(events) > 0 and sum(counted_events) = 0)
    union all
    select 1 as found
    from builds
    where
        builds.build_id > (select max(counted.build_id) from counted)
        and builds.build_id < (select max(all_builds.build_id) from builds as all_builds)
        and (builds.is_backfill or builds.count_settings <> {{ count_settings }})
),

judged as (
    select
        compared.*,
        bounds.log_end,
        bounds.window_end,
        {{ dialect().add_days('bounds.window_end', 1 - setting('window_days')) }} as window_start,
        compared.has_used_rows and compared.day > {{ undated() }} and (
            compared.impressions < compared.counted_impressions
            or compared.clicks < compared.counted_clicks
            {% if has_input('ubi') %}
            -- A UBI event becomes a click when its action is taken for one.
            or compared.clicks + compared.events < compared.counted_clicks + compared.counted_events
            {% else %}
            or compared.events < compared.counted_events
            {% endif %}
            or coalesce(compared.first_shown_at > compared.counted_from, false)
            or coalesce(compared.last_shown_at < compared.counted_until, false)
        ) as is_shrunken,
        (
            {{ (flags.FULL_REFRESH or false) | lower }}
            {% if backfill_from %}
            or compared.day >= cast('{{ (backfill_from | string)[:10] }}' as date)
            {% endif %}
            or bounds.last_counted_day is null
            or compared.day >= {{ dialect().add_days('bounds.last_counted_day', -lookback) }}
            or compared.day = {{ undated() }}
            or compared.is_stale
            or (select count(*) from reasons_to_recount_all) > 0
        ) as is_due
    from compared
    cross join bounds
),

windowed as (
    select
        *,
        coalesce(day = {{ undated() }} or day between window_start and window_end, false)
            as is_in_window,
        not is_settled or (not has_used_rows and impressions <> counted_impressions)
        or (has_used_rows and is_outdated and not is_shrunken) as is_open,
        not is_shrunken or ({{ setting('replace_shrunken_days') | lower }} and impressions > 0)
            as is_replaceable
    from judged
)

select
    day,
    impressions,
    clicks,
    events,
    first_shown_at,
    last_shown_at,
    counted_from,
    counted_impressions,
    counted_clicks,
    counted_events,
    log_end,
    window_start,
    window_end,
    is_in_window,
    is_stale and has_used_rows as is_stale,
    has_used_rows as is_counted,
    is_shrunken,
    is_due,
    is_due and not is_replaceable
    and coalesce(first_shown_at < counted_from or last_shown_at > new_after, false) as is_split,
    (is_due or (is_in_window and is_open)) and is_replaceable as is_recounted
from windowed
