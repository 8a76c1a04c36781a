{{ enabled_with('runs') }}
-- Preferences between two documents, for the queries that are held out of training.
-- PairwiseAccuracy is scored on them. For clicks and humans, any two different grades make one.
-- Most questions to an agent never earn a grade, so for citations the published pairs are used.
with grades as (
    select * from {{ ref('judgments__int_evaluation_labels') }}
    where labels != 'citations' and {{ query_split('query_id') }} = 'test'
)

select
    labels,
    better.version,
    query_id,
    better.context,
    better.query,
    better.doc_id as preferred_doc_id,
    worse.doc_id as other_doc_id,
    1 as weight
from grades as better
inner join grades as worse using (labels, query_id)
where better.gain > worse.gain
union all
select
    source as labels,
    version,
    query_id,
    context,
    query,
    preferred_doc_id,
    other_doc_id,
    weight
from {{ ref('judgments__pair_history') }}
where source = 'citations' and split = 'test' and is_current
