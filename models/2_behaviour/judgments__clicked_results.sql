{% set columns = result_columns() | join(', ') %}
with dwell as (
    select * from {{ ref('judgments__dwell') }}
),

successes as (
    select distinct
        request_key,
        doc_key
    from {{ ref('judgments__successes') }}
),

-- A result counts once per request, and one satisfied click is enough.
results as (
    select
        {{ columns }},
        max(dwell_seconds) as dwell_seconds,
        bool_or(dwell_seconds is null and has_time) as never_returned,
        bool_or(dwell_seconds is null and not has_time) as is_untimed
    from dwell
    group by {{ columns }}
)

select
    results.{{ result_columns() | join(', results.') }},
    results.dwell_seconds,
    case
        when successes.request_key is not null then 'success'
        when results.dwell_seconds >= {{ setting('dwell_seconds') }} then 'dwell'
        when results.never_returned then 'no_return'
        when results.is_untimed then 'no_times'
    end as satisfied_by
from results
left join successes
    on results.request_key = successes.request_key and results.doc_key = successes.doc_key
