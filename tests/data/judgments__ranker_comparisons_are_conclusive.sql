{{ config(severity='warn', enabled=has_input('runs')) }}

select
    run_id,
    reason,
    message
from {{ ref('judgments__run_comparisons') }}
where verdict = 'inconclusive'
