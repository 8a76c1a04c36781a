-- Graded queries for which nothing that was shown earned a 3, the most asked first. Reordering will
-- not help them: the good document is missing, or is never retrieved.
with labels as (
    select * from {{ ref('judgments__current') }}
),

query_totals as (
    select * from {{ ref('judgments__int_query_totals') }}
)

select
    labels.source,
    labels.context,
    labels.query,
    query_totals.requests,
    count(*) as graded_documents,
    max(labels.grade) as best_grade,
    max(labels.relevance) as best_relevance
from labels
inner join query_totals using (source, query_id)
group by 1, 2, 3, 4
having max(labels.grade) < 3
order by query_totals.requests desc, labels.source asc, labels.context asc, labels.query asc
