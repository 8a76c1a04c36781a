{#- Where a log ends, so that a few rows from a wrong clock do not move the window. It decides
    nothing about what is counted.

    Going through the calendar, each day earns its rows as a share of a usual day's, and costs 1%.
    A silence costs half a day at most. The log ends where that balance is highest, or a day later,
    since its newest day may have just begun. Three days in a row that earn their cost are
    always part of it. So traffic at 2% of the usual is followed, even after an outage, and one
    stray search next month is not.

    `days` has `day` and `volume`. The one row that comes back has `last_day` and `usual_volume`. -#}
{% macro log_end(days) -%}
with shown_days as (
    select
        day,
        volume,
        coalesce({{ dialect().days_between('lag(day) over (order by day)', 'day') }}, 1) as gap
    from {{ days }}
    where day > {{ undated() }} and not {{ is_in_future('day') }} and volume > 0
),

stretches as (
    select
        *,
        count(case when gap > 1 then 1 end) over (order by day) as stretch,
        case when gap = 1 and lag(gap) over (order by day) = 1
            then min(volume) over (order by day rows 2 preceding) end as steady_volume
    from shown_days
),

-- The median of the last four weeks in the busiest unbroken stretch of days. Neither scattered
-- rows nor a bot's flood can set that.
usual as (
    select percentile_cont(0.5) within group (order by volume) as volume
    from (
        select volume from stretches
        where stretch = (
            select stretch from stretches group by stretch order by sum(volume) desc, stretch limit 1
        )
        order by day desc
        limit 28
    ) as recent
),

peak as (
    select
        shown_days.day,
        usual.volume as usual_volume,
        sum(shown_days.volume / usual.volume - least(shown_days.gap, 50) / 100.0)
            over (order by shown_days.day) as balance
    from shown_days
    cross join usual
    order by balance desc, day desc
    limit 1
)

select max(stretches.day) as last_day, max(peak.usual_volume) as usual_volume
from stretches
cross join peak
where
    stretches.day <= {{ dialect().add_days('peak.day', 1) }}
    or 100 * stretches.steady_volume >= peak.usual_volume
    or stretches.day <= {{ as_of_day() or 'cast(null as date)' }}
{%- endmacro %}
