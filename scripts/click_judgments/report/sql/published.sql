-- Each source's standing version, and whether its grades are those of the last run.
with graded as (
    select source, query_id, doc_id, grade
    from judgments__candidates
    where grade is not null
),

standing as (
    select source, query_id, doc_id, grade, version
    from judgments__current
)

select
    source,
    max(standing.version) as version,
    bool_and(standing.grade is not distinct from graded.grade) as is_last_run
from standing
full join graded using (source, query_id, doc_id)
group by source
having count(standing.version) > 0
