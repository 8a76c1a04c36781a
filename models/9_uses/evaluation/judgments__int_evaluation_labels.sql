{{ enabled_with('runs') }}
-- The graded documents that runs are scored on, in up to three sets: `clicks` and `citations`, as
-- now published, and `human`. `gain` is the grade with its fraction, where people gave one.
select
    source as labels,
    version,
    query_id,
    doc_id,
    context,
    query,
    query_type,
    grade,
    grade as gain
from {{ ref('judgments__current') }}
where absence is distinct from 'replaced'
union all
select
    'human' as labels,
    null as version,
    query_id,
    doc_id,
    min(context) as context,
    min(query) as query,
    null as query_type,
    max(grade) as grade,
    max(coalesce(fractional_grade, grade)) as gain
from {{ human_labels() }} as human_labels
where is_gating
group by query_id, doc_id
