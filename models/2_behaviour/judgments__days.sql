-- The plan of this run: which days it recounts from the raw logs, and which make the window.
{% set lookback = setting('lookback_days') %}
{% set backfill_from = setting('backfill_from') %}
{% set count_settings = quoted(settings_json('counts')) %}
with logged as (
    select * from {{ ref('judgments__logged_days') }}
),

builds as (
    select * from {{ ref('judgments__builds') }}
),

counted as (
    {{ stored('judgments__counted_days', {
        'day': 'date', 'impressions': 'bigint', 'clicks': 'bigint', 'events': 'bigint',
        'first_shown_at': 'timestamp', 'has_used_rows': 'boolean', 'is_settled': 'boolean',
        'count_settings': 'text', 'build_id': 'bigint',
    }) }}
),

logged_days as (
    select
        day,
        {% for feed in ['impressions', 'clicks', 'events'] %}
        {{ total("case when feed = '" ~ feed ~ "' then row_count end") }} as {{ feed }},
        {% endfor %}
        min(first_at) as first_shown_at
    from logged
    group by day
),

compared as (
    select
        coalesce(logged_days.day, counted.day) as day,
        {% for feed in ['impressions', 'clicks', 'events'] %}
        coalesce(logged_days.{{ feed }}, 0) as {{ feed }},
        coalesce(counted.{{ feed }}, 0) as counted_{{ feed }},
        {% endfor %}
        logged_days.first_shown_at,
        coalesce(logged_days.first_shown_at > counted.first_shown_at, false) as starts_later,
        coalesce(counted.has_used_rows, false) as has_used_rows,
        coalesce(counted.is_settled, true) as is_settled,
        coalesce(counted.count_settings <> {{ count_settings }}, false) as is_stale,
        greatest(coalesce(logged_days.impressions, 0), coalesce(counted.impressions, 0)) as volume
    from logged_days
    full outer join counted on logged_days.day = counted.day
),

shown_days as (
    select * from compared
    where day > {{ undated() }} and volume > 0
),

-- A few rows from a wrong clock must not move the end of the log years ahead.
last_busy_day as (
    select max(shown_days.day) as day
    from shown_days
    where shown_days.volume >= 0.05 * (select avg(others.volume) from shown_days as others)
),

log_end as (
    select
        max(shown_days.day) as last_day,
        max(case when shown_days.has_used_rows then shown_days.day end) as last_counted_day,
        {{ as_of_day() or 'max(shown_days.day)' }} as window_end
    from shown_days
    cross join last_busy_day
    where {{ dialect().days_between('last_busy_day.day', 'shown_days.day') }} <= 7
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
        log_end.last_day as log_end,
        log_end.window_end,
        {{ dialect().add_days('log_end.window_end', 1 - setting('window_days')) }} as window_start,
        compared.has_used_rows and compared.day > {{ undated() }} and (
            compared.impressions < compared.counted_impressions
            or compared.clicks < compared.counted_clicks
            or compared.events < compared.counted_events
            or compared.starts_later
        ) as is_shrunken,
        (
            {{ (flags.FULL_REFRESH or false) | lower }}
            {% if backfill_from %}
            or compared.day >= cast('{{ (backfill_from | string)[:10] }}' as date)
            {% endif %}
            or log_end.last_counted_day is null
            or compared.day >= {{ dialect().add_days('log_end.last_counted_day', -lookback) }}
            or compared.day = {{ undated() }}
            or compared.is_stale
            or (select count(*) from reasons_to_recount_all) > 0
        ) as is_due
    from compared
    cross join log_end
),

windowed as (
    select
        *,
        coalesce(day = {{ undated() }} or day between window_start and window_end, false)
            as is_in_window
    from judged
)

select
    day,
    impressions,
    clicks,
    events,
    first_shown_at,
    counted_impressions,
    counted_clicks,
    counted_events,
    log_end,
    window_start,
    window_end,
    is_in_window,
    is_stale and has_used_rows as is_stale,
    is_shrunken,
    is_due,
    (is_due or (is_in_window and not is_settled)) and (
        not is_shrunken or ({{ setting('replace_shrunken_days') | lower }} and impressions > 0)
    ) as is_recounted
from windowed
