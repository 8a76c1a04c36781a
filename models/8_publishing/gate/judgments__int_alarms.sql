{{ config(materialized='ephemeral') }}
-- Sudden changes since the last run that was let through. A new day is set against the worst of
-- the seven before it, so that weekends raise nothing.
{% set volume_left = 1 - setting('max_volume_fall') %}
{% set rate_left = 1 - setting('max_click_rate_fall') %}
{% set has_as_of = (setting('as_of') is not none) | lower %}
with proposals as (
    select * from {{ ref('judgments__int_proposals') }}
    where product = 'grades'
),

traffic as (
    select * from {{ ref('judgments__int_traffic') }}
),

builds as (
    select * from {{ ref('judgments__builds') }}
),

finished_runs as (
    {{ stored('judgments__finished_runs', {
        'source': 'text', 'build_id': 'bigint', 'outcome': 'text', 'requests': 'bigint',
        'clicks': 'bigint', 'window_end': 'date', 'last_day_requests': 'bigint',
    }) }}
),

versions as (
    {{ stored('judgments__versions', {
        'source': 'text', 'version': 'integer', 'calibration': 'text', 'human_grades_hash': 'text',
    }) }}
),

accepted as (
    select
        *,
        row_number() over (partition by source order by build_id desc) as recency
    from finished_runs
    where outcome in ('published', 'unchanged')
),

runs as (
    select
        proposals.*,
        accepted.requests as earlier_requests,
        accepted.window_end as earlier_end,
        accepted.last_day_requests as earlier_last_day_requests,
        {{ ratio('accepted.clicks', 'accepted.requests') }} as earlier_rate,
        -- Changes that the user asked for, by a setting or an earlier `as_of`, are no alarm.
        builds.label_settings = {{ quoted(settings_json('labels')) }}
        and not coalesce({{ has_as_of }} and proposals.window_end < accepted.window_end, false)
            as is_comparable,
        -- So are those that come of calibrating on other human grades.
        'used' in (proposals.calibration, coalesce(versions.calibration, ''))
        and coalesce(proposals.human_grades_hash, '') <> coalesce(versions.human_grades_hash, '')
            as is_recalibrated
    from proposals
    inner join accepted on proposals.source = accepted.source and accepted.recency = 1
    inner join builds on accepted.build_id = builds.build_id
    left join versions
        on proposals.source = versions.source and proposals.current_version = versions.version
),

days as (
    select
        *,
        min(requests) over week_before as earlier_requests,
        min({{ ratio('clicks', 'requests') }}) over week_before as earlier_rate,
        lag(day, 7) over (partition by source order by day) as seventh_day_before,
        max(day) over week_before as day_before,
        extract(hour from last_shown_at)
        >= min(extract(hour from last_shown_at)) over week_before - 2 as runs_as_late
    from traffic
    where day > {{ undated() }}
    window week_before as (
        partition by source order by day rows between 7 preceding and 1 preceding
    )
),

spans as (
    select
        days.source,
        'on ' || {{ as_text('days.day') }} as span,
        days.requests,
        days.clicks,
        -- The log's last day may simply not be over.
        case when days.day < runs.window_end or days.runs_as_late then days.earlier_requests end
            as earlier_requests,
        days.earlier_rate
    from days
    inner join runs on days.source = runs.source
    where
        days.day > runs.earlier_end
        or (days.day = runs.earlier_end and days.requests <> runs.earlier_last_day_requests)
    union all
    -- A day with no rows at all, after seven in a row that had some.
    select
        days.source,
        'on ' || {{ as_text(dialect().add_days('days.day_before', 1)) }} as span,
        0 as requests,
        0 as clicks,
        days.earlier_requests,
        days.earlier_rate
    from days
    inner join runs on days.source = runs.source
    where
        days.day > runs.earlier_end
        and {{ dialect().days_between('days.day_before', 'days.day') }} > 1
        and {{ dialect().days_between('days.seventh_day_before', 'days.day_before') }} = 6
    union all
    select
        source,
        'in the window' as span,
        requests,
        clicks,
        earlier_requests,
        earlier_rate
    from runs
    where
        runs.is_comparable
        -- A new model or chunking starts from nothing, which is no fall.
        and (runs.source = 'clicks' or not exists (
            select 1 from {{ ref('judgments__input_audit') }} as input_audit
            where input_audit.outcome = 'other_population'
        ))
)

select
    source,
    'volume_fell' as name,
    {{ message('There were <requests> requests <span>, down from <earlier_requests>.') }} as message
from spans
where earlier_requests >= 100 and requests < {{ volume_left }} * earlier_requests
union all
select
    source,
    'click_rate_fell' as name,
    {{ message('Clicks per request fell by <%(1 - clicks / (earlier_rate * requests))> <span>.') }}
        as message
from spans
where
    clicks < {{ rate_left }} * earlier_rate * requests
    and clicks < earlier_rate * requests - 4 * sqrt(earlier_rate * requests)
union all
select
    source,
    'grades_jumped' as name,
    {{ message('<changed_grades> of <regraded> grades differ from version <current_version>.') }}
        as message
from runs
where
    is_comparable and is_recalibrated is not true
    and changed_grades >= 20
    and changed_grades > {{ setting('max_changed_grades') }} * regraded
