{{ config(enabled=has_click_log()) }}
{{ scratch() }}
-- Each request's clicked results, and why each counts as satisfied, if it does.
with dwell as (
    select * from {{ ref('judgments__int_dwell') }}
),

successes as (
    select distinct * from (
        {{ ref_or_empty('judgments__int_successes', has_event_feed(),
            bigint='request_key doc_key') }}
    ) as credited
),

-- A result counts once per request, and one satisfied click is enough.
results as (
    select
        request_key,
        doc_key,
        page_offset,
        position,
        original_position,
        max(dwell_seconds) as dwell_seconds,
        bool_or(dwell_seconds is null and has_time) as never_returned,
        bool_or(dwell_seconds is null and not has_time) as is_untimed
    from dwell
    group by request_key, doc_key, page_offset, position, original_position
)

select
    results.request_key,
    results.doc_key,
    results.page_offset,
    results.position,
    results.original_position,
    requests.day,
    requests.query_id,
    requests.segment,
    results.dwell_seconds,
    case
        when successes.request_key is not null then 'success'
        when results.dwell_seconds >= {{ setting('dwell_seconds') }} then 'dwell'
        when results.never_returned then 'no_return'
        when results.is_untimed then 'no_times'
    end as satisfied_by
from results
inner join {{ ref('judgments__int_requests') }} as requests
    on results.request_key = requests.request_key
left join successes
    on results.request_key = successes.request_key and results.doc_key = successes.doc_key
