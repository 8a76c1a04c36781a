-- One row per sudden change that holds back this run's version. Each clears by itself: a fall in
-- volume is raised once, and the others for as long as they last, up to a week. A new day is set
-- against the worst of the seven before it, so that weekends raise nothing.
{% set level = 'warn' if setting('accept_changes') else 'fail' %}
{% set advice = ' Accepted by judgments__accept_changes.' if level == 'warn'
    else ' This clears by itself. To publish now, set judgments__accept_changes: true.' %}
{% set has_as_of = setting('as_of') is not none %}
{% set days_between = dialect().days_between %}
with proposals as (
    select * from {{ ref('judgments__int_proposals') }}
    where product = 'grades'
),

traffic as (
    select * from ({{ traffic() }}) as days
    where day > {{ undated() }}
),

past_runs as (
    select
        finished_runs.*,
        finished_runs.outcome <> 'refused' as was_let_through,
        {{ days_between('finished_runs.window_end', 'proposals.window_end') }} as age,
        {{ days_between('finished_runs.window_end', 'cast(builds.started_at as date)') }} <= 1
            as was_up_to_date,
        -- A run at 03:15 saw only the start of its last day.
        {{ dialect().add_days('finished_runs.window_end',
            'case when traffic.requests > 1.1 * finished_runs.last_day_requests then -1 else 0 end'
        ) }} as seen_until,
        -- Changes that the user asked for, by a setting or an earlier `as_of`, are no alarm.
        builds.label_settings = {{ quoted(settings_json('labels')) }}
        and not coalesce({{ has_as_of }} and proposals.window_end < finished_runs.window_end, false)
            as is_comparable
    from ({{ stored('judgments__finished_runs', text='source outcome',
        bigint='build_id requests clicks last_day_requests', date='window_end') }}) as finished_runs
    inner join proposals using (source)
    inner join {{ ref('judgments__builds') }} as builds on finished_runs.build_id = builds.build_id
    left join traffic
        on finished_runs.source = traffic.source and finished_runs.window_end = traffic.day
    where finished_runs.outcome <> 'held'
),

-- `last_night` has judged the days before this run's new ones; a rerun judges the same days again.
-- `norm` is what they are held to: the last run that was let through, or the one of a week ago.
{% for name, least_age in {'last_night': 1, 'norm': 7}.items() %}
{{ name }} as (
    select past_runs.* from past_runs
    where past_runs.build_id = (
        select max(others.build_id) from past_runs as others
        where
            others.source = past_runs.source
            and (others.was_let_through or others.age >= {{ least_age }})
    )
),

{% endfor %}
usual_rates as (
    select
        source,
        min({{ ratio('traffic.clicks', 'traffic.requests') }}) as rate
    from traffic
    inner join norm using (source)
    where {{ days_between('traffic.day', 'norm.seen_until') }} between 0 and 6
    group by source
),

days as (
    select
        *,
        min(requests) over week_before as earlier_requests,
        lag(day, 7) over (partition by source order by day) as seventh_day_before,
        max(day) over week_before as day_before,
        -- The log's last day may simply not be over.
        day < max(day) over (partition by source) or extract(hour from last_shown_at)
        >= min(extract(hour from last_shown_at)) over week_before - 2 as is_over
    from traffic
    window week_before as (
        partition by source order by day rows between 7 preceding and 1 preceding
    )
),

new_days as (
    select
        days.*,
        usual_rates.rate,
        last_night.was_let_through and days.day > last_night.window_end as is_unseen
    from days
    inner join last_night using (source)
    left join usual_rates using (source)
    where days.day > last_night.seen_until
),

-- Each stretch of the log that is tested, beside the volume and click rate that it should have.
spans as (
    select
        source,
        'on ' || {{ as_text('day') }} as span,
        requests,
        clicks,
        case when is_over then earlier_requests end as earlier_requests,
        rate as earlier_rate
    from new_days
    union all
    -- A day with no rows at all, after seven in a row that had some.
    select
        source,
        'on ' || {{ as_text(dialect().add_days('day_before', 1)) }} as span,
        0 as requests,
        0 as clicks,
        earlier_requests,
        null as earlier_rate
    from new_days
    where
        is_unseen and {{ days_between('day_before', 'day') }} > 1
        and {{ days_between('seventh_day_before', 'day_before') }} = 6
    union all
    select
        source,
        'in the window' as span,
        proposals.requests,
        proposals.clicks,
        last_night.requests as earlier_requests,
        {{ ratio('last_night.clicks', 'last_night.requests') }} as earlier_rate
    from proposals
    inner join last_night using (source)
    where
        last_night.is_comparable
        -- A new model or chunking starts from nothing, which is no fall.
        and (proposals.source = 'clicks' or not exists (
            select 1 from {{ ref('judgments__input_audit') }} as input_audit
            where input_audit.outcome = 'other_population'
        ))
)

select
    {{ finding('volume_fell', 'There were <requests> requests <span>, down from <earlier_requests>.'
        ~ advice, level) }}
from spans
where earlier_requests >= 100 and requests < {{ 1 - setting('max_volume_fall') }} * earlier_requests
union all
select
    {{ finding('click_rate_fell', 'Clicks per request fell by <%(1 - clicks / (earlier_rate *
        requests))> <span>.' ~ advice, level) }}
from spans
where
    clicks < {{ 1 - setting('max_click_rate_fall') }} * earlier_rate * requests
    and clicks < earlier_rate * requests - 4 * sqrt(earlier_rate * requests)
union all
-- A log that came every day, and was up to date on the last two nights that it moved, has stopped.
select
    {{ finding('log_stopped', 'The log has no request after <day>.' ~ advice, level) }}
from days
where
    {{ days_between('seventh_day_before', 'day') }} = 7 and not {{ has_as_of }}
    and day < cast('{{ run_started_at.date() - modules.datetime.timedelta(1) }}' as date)
    and (source, day) in (
        select
            past_runs.source,
            max(past_runs.window_end) as day
        from past_runs
        where past_runs.was_up_to_date and past_runs.age <= 1
        group by past_runs.source
        having count(distinct past_runs.age) = 2
    )
union all
select
    {{ finding('grades_jumped', '<changed_grades> of <regraded> grades differ from version
        <current_version>.' ~ advice, level) }}
from proposals
inner join norm using (source)
where
    norm.was_let_through and norm.is_comparable
    and proposals.changed_grades >= 20
    and proposals.changed_grades > {{ setting('max_changed_grades') }} * proposals.regraded
    -- Calibrating on other human grades is a change that the user asked for.
    and not proposals.is_recalibrated
union all
select
    {{ finding('retracted_labels', 'These are the very grades of version <retracted_as>, which was
        retracted.', 'hold') }}
from proposals
where hold_reason = 'retracted'
