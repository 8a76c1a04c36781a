{{ ledger() }}
-- The operation `judgments_erase` adds the rows; a build only makes sure that the table exists.
-- depends_on: {{ ref('judgments__builds') }}
select
    cast(null as bigint) as text_hash,
    cast(null as timestamp) as erased_at
where false
