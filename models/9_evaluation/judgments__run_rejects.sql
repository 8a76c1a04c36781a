{{ config(materialized='ephemeral') }}

select
    {{ as_text("'runs'") }} as input,
    outcome as reason,
    run_id as request_id,
    query_id,
    doc_id,
    detail
from {{ ref('judgments__run_results') }}
where outcome != 'used'
