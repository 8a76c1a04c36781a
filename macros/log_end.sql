{#- Where a log ends, by the bulk of its traffic, so that rows from a wrong clock do not move it.

    `days` has `day`, `volume`, `first_at` and `last_at`. The one row that comes back has
      last_day       the last day that is believed; any later one is `dated_ahead`
      steady_volume  the volume under which a day is only a trickle

    A typical day is one such that quieter days hold a fifth of the traffic. The log ends on its
    last busy day, which has a third of that, or on a day that runs on from a steady one. After a
    silence of over 30 days it takes three busy days, or a fifth of the largest stretch's traffic.
    `judgments__as_of` vouches for every day up to it. -#}
{% macro log_end(days) -%}
with shown_days as (
    select
        day,
        volume,
        first_at,
        sum(volume) over (order by volume) as quieter_volume,
        sum(volume) over () as whole_volume,
        lag(day) over (order by day) as day_before,
        lag(volume) over (order by day) as volume_before,
        lag(last_at) over (order by day) as last_before
    from {{ days }}
    where day > {{ undated() }} and volume > 0
),

typical_day as (
    select min(volume) as volume from shown_days
    where 5 * quieter_volume >= whole_volume
),

judged_days as (
    select
        shown_days.day,
        shown_days.volume,
        3 * shown_days.volume >= typical_day.volume as is_busy,
        20 * shown_days.volume_before >= typical_day.volume
        and shown_days.first_at < shown_days.last_before + interval '20' hour as runs_on,
        {{ count_where(dialect().days_between('shown_days.day_before', 'shown_days.day') ~ ' > 30') }}
            over (order by shown_days.day) as stretch
    from shown_days
    cross join typical_day
),

stretches as (
    select
        max(case when is_busy or runs_on then day end) as last_day,
        {{ count_where('is_busy') }} >= 3 or 5 * sum(volume) >= max(sum(volume)) over () as is_believed
    from judged_days
    group by stretch
)

select
    max(day) as last_day,
    {{ as_double('(select max(volume) from typical_day)') }} / 20 as steady_volume
from shown_days
where
    day <= coalesce((select max(last_day) from stretches where is_believed), day)
    or day <= {{ as_of_day() or 'null' }}
{%- endmacro %}
