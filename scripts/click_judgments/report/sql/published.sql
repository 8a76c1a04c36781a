-- Each source's standing version, and whether its grades are those of the last run.
select
    source,
    max(version) as version,
    bool_and(standing.grade is not distinct from graded.grade) as is_last_run
from judgments__current as standing
full join (from judgments__candidates where grade is not null) as graded
    using (source, query_id, doc_id)
group by source
having count(standing.version) > 0
