{{ config(enabled=has_click_log(), post_hook="{{ click_judgments.guard_days() }}") }}
-- One row: whether the inputs go on from the log that was counted, or are another log.
with days as (
    select
        *,
        -- Other settings may rename the queries or the documents, but leave the times as they were.
        is_stale and first_shown_at = counted_from as is_read_anew
    from {{ ref('judgments__days') }}
),

-- The daily counts name each query's last search of the day. The same log still has those.
sought as (
    select
        searches.day,
        searches.query_id,
        date_trunc('second', searches.last_shown_at) as shown_at
    from (
        {{ stored('judgments__daily_queries', date='day', bigint='query_id',
            timestamp='last_shown_at') }}
    ) as searches
    inner join days using (day)
    where
        days.is_due and days.is_read_anew is not true
        and searches.last_shown_at between days.first_shown_at and days.last_shown_at
),

found as (
    select distinct
        sought.query_id,
        sought.shown_at
    from {{ ref('judgments__int_requests') }} as requests
    inner join sought
        on
            requests.query_id = sought.query_id
            and date_trunc('second', requests.shown_at) = sought.shown_at
),

-- One day that still has its searches shows that it is the same log, whatever the others have lost.
overlap as (
    select
        count(*) as sought,
        count(found.query_id) as found
    from sought
    left join found using (query_id, shown_at)
    group by sought.day
),

last_counted_days as (
    select day from days
    where is_counted and day <= coalesce(log_end, day)
    order by day desc
    limit 3
),

known_results as (
    select
        counts.query_id,
        counts.doc_id,
        sum(counts.impressions) as impressions
    from (
        {{ stored('judgments__daily_counts', date='day', bigint='query_id', text='doc_id',
            integer='impressions') }}
    ) as counts
    inner join last_counted_days using (day)
    group by counts.query_id, counts.doc_id
),

known_queries as (
    select distinct query_id from known_results
),

known_documents as (
    select distinct doc_id from known_results
),

last_logged_days as (
    select day from days
    where
        is_recounted and impressions > 0 and day <= coalesce(log_end, day)
        and (select count(*) from last_counted_days) > 0
    order by day desc
    limit 2
),

sampled_results as (
    select
        {{ request_key('impressions') }} as request_key,
        impressions.doc_id,
        impressions.shown_at
    from {{ ref('judgments__stg_impressions') }} as impressions
    inner join last_logged_days on {{ day_of('impressions.shown_at') }} = last_logged_days.day
    where impressions.fault is null and {{ is_read('impressions.shown_at') }}
    -- Any sample will do, and sorting would read the whole day.
    limit 100000  -- noqa: AM09
),

-- A log that goes on from the counted one may give its documents, or its queries, new names.
renaming as (
    select
        bool_or(is_read_anew) as is_read_anew,
        max(case when is_counted and day <= log_end then counted_until end) as counted_until,
        coalesce((select bool_or(2 * overlap.found >= overlap.sought) from overlap), false)
            as goes_on
    from days
),

figures as (
    select
        count(*) as results_sampled,
        count(case
            when known_results.doc_id is not null then 1
            when
                (
                    renaming.is_read_anew
                    or (renaming.goes_on and sampled_results.shown_at > renaming.counted_until)
                )
                and (known_queries.query_id is not null or known_documents.doc_id is not null)
                then 1
        end) as results_known,
        (select count(*) from sought) as searches_sought,
        (select count(*) from found) as searches_found,
        -- What the same log would be expected to repeat: the results that it showed often.
        (
            select {{ ratio('sum(case when often.impressions >= 10 then often.impressions end)',
                'sum(often.impressions)') }}
            from known_results as often
        ) as usual_share
    from sampled_results
    cross join renaming
    inner join {{ ref('judgments__int_logged_requests') }} using (request_key)
    left join known_results using (query_id, doc_id)
    left join known_queries using (query_id)
    left join known_documents using (doc_id)
)

select
    figures.*,
    figures.searches_sought >= 5 and not renaming.goes_on as lacks_counted_searches,
    coalesce(
        figures.usual_share * figures.results_sampled > greatest(20 * figures.results_known, 49),
        false
    ) as is_unfamiliar
from figures
cross join renaming
