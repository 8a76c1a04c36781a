{{ config(materialized='ephemeral', enabled=has_input('runs')) }}
-- The grades that runs are scored on: each source's current ones, and the human ones.
-- `gain` is the grade with its fractions.
with derived as (
    select
        source as labels,
        version,
        query_id,
        context,
        query,
        query_type,
        doc_id,
        grade,
        {{ as_double('grade') }} as gain
    from {{ ref('judgments__current') }}
    where absence is distinct from 'replaced'
),

logged_types as (
    select
        query_id,
        min(query_type) as query_type
    from derived
    group by query_id
),

human_labels as (
    {{ ref_or_empty('judgments__int_human_labels', has_input('human_grades'),
        text='context query doc_id', bigint='query_id', integer='grade',
        double='fractional_grade', boolean='is_gating') }}
),

human as (
    select
        query_id,
        doc_id,
        min(context) as context,
        min(query) as query,
        max(grade) as grade,
        max(coalesce(fractional_grade, grade)) as gain
    from human_labels
    where is_gating
    group by query_id, doc_id
)

select * from derived
union all
select
    'human' as labels,
    cast(null as integer) as version,
    human.query_id,
    human.context,
    human.query,
    logged_types.query_type,
    human.doc_id,
    human.grade,
    human.gain
from human
left join logged_types on human.query_id = logged_types.query_id
