{#- Where a log ends, by the bulk of its traffic, so that rows from a wrong clock do not move it.
    docs/method.md has the rule in words.

    `days` has `day`, `volume`, `first_at` and `last_at`. The one row that comes back has
      last_day       the last day that is believed; any later one is `dated_ahead`
      steady_volume  the volume under which a day is only a trickle -#}
{% macro log_end(days) -%}
with shown_days as (
    select
        day,
        volume,
        first_at,
        5 * sum(volume) over (order by day) >= 4 * sum(volume) over () as is_past_bulk,
        {{ dialect().days_between('lag(day) over (order by day)', 'day') }} as gap,
        lag(volume) over (order by day) as volume_before,
        lag(last_at) over (order by day) as last_before
    from {{ days }}
    where day > {{ undated() }} and volume > 0
),

-- Medians, so that a flood from a bot sets no standard.
typical as (
    select
        percentile_cont(0.5) within group (order by shown_days.volume) as volume,
        coalesce(percentile_cont(0.5) within group (order by shown_days.gap), 1) as gap
    from shown_days
    cross join (select min(day) as day from shown_days where is_past_bulk) as bulk
    where {{ dialect().days_between('bulk.day', 'shown_days.day') }} between -13 and 2
),

judged_days as (
    select
        shown_days.day,
        shown_days.volume / typical.volume as days_worth,
        shown_days.gap / typical.gap as silence,
        20 * shown_days.volume_before >= typical.volume
        and shown_days.first_at < shown_days.last_before + interval '20' hour as runs_on,
        count(case when shown_days.gap > 2 * typical.gap then 1 end) over (order by shown_days.day)
            as stretch
    from shown_days
    cross join typical
),

-- The longer the silence before a stretch of days, the more traffic it takes to be believed.
stretches as (
    select
        max(case when 3 * days_worth >= 1 or runs_on then day end) as last_day,
        (3 * max(days_worth) >= 1 and sum(days_worth) >= least(coalesce(max(silence), 0) / 8, 2.5))
        or 5 * sum(days_worth) >= max(sum(days_worth)) over () as is_believed
    from judged_days
    group by stretch
)

select
    max(day) as last_day,
    (select max(volume) from typical) / 20 as steady_volume
from shown_days
where
    day <= coalesce((select max(last_day) from stretches where is_believed), day)
    or day <= {{ as_of_day() or 'cast(null as date)' }}
{%- endmacro %}
