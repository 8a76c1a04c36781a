with dwell as (
    select * from {{ ref('judgments__dwell') }}
),

successes as (
    select distinct
        request_key,
        doc_id
    from {{ ref('judgments__successes') }}
),

-- A result counts once per request, and one satisfied click is enough.
results as (
    select
        request_key,
        doc_id,
        page_offset,
        position,
        original_position,
        max(dwell_seconds) as dwell_seconds,
        bool_or(dwell_seconds is null and has_time) as never_returned,
        bool_or(dwell_seconds is null and not has_time) as is_untimed
    from dwell
    group by 1, 2, 3, 4, 5
)

select
    results.request_key,
    results.doc_id,
    results.page_offset,
    results.position,
    results.original_position,
    results.dwell_seconds,
    case
        when successes.request_key is not null then 'success'
        when results.dwell_seconds >= {{ setting('dwell_seconds') }} then 'dwell'
        when results.never_returned then 'no_return'
        when results.is_untimed then 'no_times'
    end as satisfied_by
from results
left join successes
    on results.request_key = successes.request_key and results.doc_id = successes.doc_id
