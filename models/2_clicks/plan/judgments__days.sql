{{ config(enabled=has_click_log()) }}
-- The plan of this run: which days it recounts from the raw logs, and which make the window.
-- A day is counted whenever its rows have changed, unless the inputs have lost too many of them.
{% set lookback = setting('lookback_days') %}
{% set count_settings = quoted(settings_json('counts')) %}
{#- A UBI event becomes a click when its action is taken for one. #}
{% set feeds = ['{0}impressions', '{0}clicks', '{0}clicks + ' * has_input('ubi') ~ '{0}events'] %}
with counted as (
    {{ stored('judgments__counted_days', date='day',
        bigint='impressions clicks events build_id',
        timestamp='first_shown_at last_shown_at actions_until',
        boolean='has_used_rows is_settled', text='count_settings method') }}
),

logged as (
    select
        day,
        {{ total("case when feed = 'impressions' then row_count end") }} as impressions,
        {{ total("case when feed = 'clicks' then row_count end") }} as clicks,
        {{ total("case when feed = 'events' then row_count end") }} as events,
        min(case when feed = 'impressions' then first_at end) as first_shown_at,
        max(case when feed = 'impressions' then last_at end) as last_shown_at,
        max(case when feed <> 'impressions' then last_at end) as last_action_at
    from {{ ref('judgments__int_logged_days') }}
    group by day
),

compared as (
    select
        coalesce(logged.day, counted.day) as day,
        {% for feed in ['impressions', 'clicks'] %}
        coalesce(logged.{{ feed }}, 0) as {{ feed }},
        coalesce(counted.{{ feed }}, 0) as counted_{{ feed }},
        {% endfor %}
        coalesce(logged.events, 0) as events,
        -- Events that are no longer an input must not keep a day from its new searches.
        case
            when {{ not has_event_feed() }} and logged.impressions > counted.impressions then 0
            else coalesce(counted.events, 0)
        end as counted_events,
        logged.first_shown_at,
        logged.last_shown_at,
        logged.last_action_at,
        counted.first_shown_at as counted_from,
        coalesce(counted.last_shown_at, logged.last_shown_at) as counted_until,
        counted.actions_until as counted_actions_until,
        coalesce(counted.has_used_rows and counted.day > {{ undated() }}, false) as is_counted,
        coalesce(counted.count_settings <> {{ count_settings }}, false) as is_stale,
        coalesce(
            not counted.is_settled or counted.method is distinct from {{ counting_method() }}, true
        ) as is_open
    from logged
    full outer join counted on logged.day = counted.day
),

log_end as (
    {{ log_end('(select day, greatest(impressions, counted_impressions) as volume from compared)
        as volumes') }}
),

-- The inputs may hold more of a day than was counted and still lack what was: its morning, say.
-- So the counted searches are taken to be spread evenly, and those outside the inputs' hours lost.
measured as (
    select
        compared.*,
        log_end.last_day as log_end,
        log_end.usual_volume,
        {{ as_of_day() or 'log_end.last_day' }} as window_end,
        compared.counted_impressions * least({{ ratio(
            'greatest(%s, 0) + greatest(%s, 0)' % (micros_between('counted_from', 'first_shown_at'),
                micros_between('last_shown_at', 'counted_until')),
            'greatest(%s, 1)' % micros_between('counted_from', 'counted_until')
        ) }}, 1) as outside_hours
    from compared
    cross join log_end
),

losses as (
    select
        *,
        {{ dialect().add_days('window_end', 1 - setting('window_days')) }} as window_start,
        is_counted and (
            {% for feed in feeds %}
            {{ 'or' if not loop.first }} {{ feed.format('') }} < {{ feed.format('counted_') }}
            {% endfor %}
        ) as has_fewer_rows,
        is_counted and (
            (last_shown_at > counted_until or first_shown_at < counted_from)
            and 10 * outside_hours > greatest(impressions, usual_volume)
            {% for feed in feeds %}
            or {{ feed.format('') }} < 0.9 * ({{ feed.format('counted_') }})
            {% endfor %}
        ) as is_gone
    from measured
),

-- A day that has lost under a tenth of its rows had them deleted upstream, and is recounted. But
-- if the day before it is gone, that is where old logs are being removed, and it keeps its counts.
judged as (
    select
        *,
        not is_gone and not (
            has_fewer_rows
            and coalesce(lag(is_gone) over (partition by is_counted order by day), true)
        ) as is_whole,
        impressions + clicks + events > 0 and (
            impressions <> counted_impressions or clicks <> counted_clicks
            or events <> counted_events
        ) as has_changed,
        max(case when is_counted and day <= log_end then day end) over () as last_counted_day
    from losses
),

-- A backfill, or a run with other settings, may have been killed with some days half replaced.
unfinished_recounts as (
    select build_id
    from {{ ref('judgments__builds') }}
    where
        build_id > (select max(counted.build_id) from counted)
        and build_id < (select max(later.build_id) from {{ ref('judgments__builds') }} as later)
        and (is_backfill or count_settings <> {{ count_settings }})
),

planned as (
    select
        *,
        {{ flags.FULL_REFRESH or false }}
        {% if setting('backfill_from') %}
        or day >= cast('{{ (setting("backfill_from") | string)[:10] }}' as date)
        {% endif %}
        or last_counted_day is null or day = {{ undated() }} or is_stale
        or (select count(*) from unfinished_recounts) > 0 as is_asked_for,
        -- A new click or purchase may belong to a search of some days before.
        least(
            log_end,
            min(case when has_changed and is_whole and day >= window_start then day end) over ()
        ) as first_news,
        coalesce(day = {{ undated() }} or day between window_start and window_end, false)
            as is_in_window
    from judged
),

due as (
    select
        *,
        is_asked_for or day >= {{ dialect().add_days('last_counted_day', -lookback) }} as is_due
    from planned
)

select
    day,
    impressions,
    clicks,
    events,
    first_shown_at,
    last_shown_at,
    last_action_at,
    counted_from,
    counted_until,
    counted_actions_until,
    counted_impressions,
    counted_clicks,
    counted_events,
    log_end,
    window_start,
    window_end,
    is_in_window,
    is_stale and is_counted as is_stale,
    is_counted,
    has_fewer_rows or (is_counted and outside_hours > 0) as is_shrunken,
    is_due,
    case
        when is_whole
            then
                is_asked_for or has_changed or (is_open and is_in_window and impressions > 0)
                or day >= {{ dialect().add_days('first_news', -lookback) }}
        else is_due and impressions > 0 and {{ setting('replace_shrunken_days') }}
    end as is_recounted
from due
