{{ config(severity='warn') }}

select
    run_id,
    reason
from {{ ref('judgments__run_comparisons') }}
where verdict = 'inconclusive'
