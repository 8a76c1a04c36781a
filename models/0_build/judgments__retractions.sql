{{ ledger() }}
-- The operation `judgments_retract` adds the rows; a build only makes sure that the table exists.
-- depends_on: {{ ref('judgments__builds') }}
select
    {{ as_text('null') }} as source,
    cast(null as integer) as version,
    {{ as_text('null') }} as reason,
    cast(null as timestamp) as retracted_at
where false
