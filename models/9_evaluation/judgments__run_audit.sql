{{ config(materialized='ephemeral') }}

select
    {{ as_text("'runs'") }} as input,
    outcome,
    count(*) as row_count,
    outcome not in ('used', 'duplicate') as is_fault
from {{ ref('judgments__run_results') }}
group by outcome
