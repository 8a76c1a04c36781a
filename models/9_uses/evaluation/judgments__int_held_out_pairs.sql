{{ config(materialized='ephemeral', enabled=has_input('runs')) }}

-- Most questions to an agent never earn a grade, so citations are held to their published pairs.
-- Clicks and people are held to the pairs that their grades imply.
with grades as (
    select * from {{ ref('judgments__int_evaluation_labels') }}
    where labels != 'citations' and {{ query_split('query_id') }} = 'test'
),

citation_pairs as (
    select * from {{ ref('judgments__pair_history') }}
    where source = 'citations' and split = 'test' and is_current
)

select
    better.labels,
    better.version,
    better.query_id,
    better.context,
    better.query,
    better.query_type,
    better.doc_id as preferred_doc_id,
    worse.doc_id as other_doc_id,
    {{ as_double('1') }} as weight
from grades as better
inner join grades as worse
    on
        better.labels = worse.labels
        and better.query_id = worse.query_id
        and better.gain > worse.gain
union all
select
    source as labels,
    version,
    query_id,
    context,
    query,
    {{ as_text('null') }} as query_type,
    preferred_doc_id,
    other_doc_id,
    weight
from citation_pairs
