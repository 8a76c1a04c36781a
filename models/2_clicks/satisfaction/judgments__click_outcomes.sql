{{ config(enabled=has_click_log()) }}
-- Why each click of this run's newest days did or did not count as satisfied. It keeps request ids,
-- so it covers only days of the window, and only as many as hold two million impressions.
with newest_days as (
    select
        days.day,
        sum(days.impressions) over (order by days.day desc) - days.impressions as newer_impressions
    from {{ ref('judgments__days') }} as days
    where days.is_recounted and {{ is_for_window("'clicks'") }}
),

explained_days as (
    select day from newest_days
    where newer_impressions < 2000000
),

clicks as (
    {% if has_click_feed() %}
    select distinct
        click_key,
        day,
        request_id,
        doc_id,
        clicked_at
    from ({{ logged_clicks() }}) as logged
    where day in (select explained_days.day from explained_days)
    {% else %}
    select distinct
        {{ fast_hash(request_key() ~ ', doc_id') }} as click_key,
        {{ day_of('shown_at') }} as day,
        request_id,
        doc_id,
        cast(null as timestamp) as clicked_at
    from {{ ref('judgments__stg_impressions') }}
    where
        clicked and fault is null and {{ is_read('shown_at') }}
        and {{ day_of('shown_at') }} in (select explained_days.day from explained_days)
    {% endif %}
),

judged as (
    select
        clicks.*,
        results.query_id,
        results.position,
        results.dwell_seconds,
        results.satisfied_by,
        results.ended_by,
        results.unknown_because,
        placed.is_used
    from clicks
    inner join {{ ref('judgments__int_clicks') }} as placed using (click_key)
    left join {{ ref('judgments__int_clicked_results') }} as results
        on placed.request_key = results.request_key and placed.doc_key = results.doc_key
)

select
    request_id,
    doc_id,
    clicked_at,
    nullif(day, {{ undated() }}) as day,
    query_id,
    position,
    dwell_seconds,
    is_used and satisfied_by is not null as is_satisfied,
    case when is_used then coalesce(satisfied_by, 'short_dwell') else 'set_aside' end as reason,
    case when is_used then coalesce(unknown_because, ended_by) end as dwell_end
from judged
