{{ ledger(publishes=true) }}
-- One row per published build and graded pair. A run adds rows only if the gate let it publish.
-- Nobody sees them until judgments__versions has that build's row, which is written after, so a
-- killed run leaves no half of a version.
with published as (
    select
        candidates.*,
        decisions.build_id,
        absences.absence,
        absences.traffic_share
    from {{ ref('judgments__candidates') }} as candidates
    left join {{ ref('judgments__int_support') }} as absences using (source, query_id, doc_id)
    inner join {{ ref('judgments__int_decisions') }} as decisions using (source)
    where
        decisions.product = 'grades' and decisions.outcome = 'published'
        and candidates.grade is not null
)

select
    source,
    build_id,
    query_id,
    {{ label_columns() | join(', ') }}
from published
