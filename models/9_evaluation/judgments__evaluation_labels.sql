{{ config(materialized='ephemeral') }}

with derived as (
    select
        source as labels,
        version,
        query_id,
        context,
        query,
        query_type,
        doc_id,
        grade
    from {{ ref('judgments__current') }}
    where {{ has_runs() }}
),

logged_types as (
    select
        query_id,
        min(query_type) as query_type
    from derived
    group by query_id
),

human as (
    select
        query_id,
        doc_id,
        min(context) as context,
        min(query) as query,
        max(grade) as grade
    from {{ ref('judgments__human_labels') }}
    where is_gating and {{ has_runs() }}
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
    human.grade
from human
left join logged_types on human.query_id = logged_types.query_id
