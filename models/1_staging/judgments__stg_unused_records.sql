-- depends_on: {{ ref('judgments__builds') }}

select
    'ubi' as input,
    {{ as_text('null') }} as outcome,
    cast(null as timestamp) as logged_at,
    false as is_fault,
    {{ as_text('null') }} as request_id,
    {{ as_text('null') }} as detail
where false
