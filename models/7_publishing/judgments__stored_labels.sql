{{ ledger(publishes=true) }}
-- Labels are written first and their version after. Until that row exists nobody sees them, so a
-- killed run leaves no half of a version.
with candidates as (
    select * from {{ ref('judgments__candidates') }}
),

decisions as (
    select * from {{ ref('judgments__decisions') }}
),

written as (
    {{ stored('judgments__stored_labels', {'source': 'text', 'build_id': 'bigint'}) }}
),

to_write as (
    select decisions.* from decisions
    where
        decisions.outcome = 'published'
        and not exists (
            select 1 from written
            where written.source = decisions.source and written.build_id = decisions.build_id
        )
)

select
    candidates.source,
    to_write.build_id,
    candidates.query_id,
    candidates.{{ label_columns() | join(', candidates.') }}
from candidates
inner join to_write on candidates.source = to_write.source
where candidates.grade is not null
