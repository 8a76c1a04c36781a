{{ config(materialized='ephemeral', enabled=has_input('runs')) }}
-- What each run's comparison rests on: how many results it has, how many of those that matter are
-- unjudged or model-labelled, and whether it orders them as the model does.
{% set depth = setting('metric_depth') %}
with results as (
    select * from {{ ref('judgments__int_compared_results') }}
    where curve = 'used'
),

lists as (
    select * from {{ ref('judgments__int_rankings') }}
    where position <= {{ depth }}
),

runs as (
    {{ scored_runs() }}
),

paired_documents as (
    select
        query_id,
        preferred_doc_id as doc_id
    from {{ ref('judgments__int_held_out_pairs') }}
    union
    select
        query_id,
        other_doc_id as doc_id
    from {{ ref('judgments__int_held_out_pairs') }}
    union
    select
        query_id,
        doc_id
    from lists
    where run_id = {{ baseline_run() }}
),

sizes as (
    select
        lists.run_id,
        count(*) as results,
        count(case when paired_documents.doc_id is null then 1 end) as strangers
    from lists
    left join paired_documents using (query_id, doc_id)
    group by lists.run_id
),

origins as (
    select
        run_id,
        count(case when origin is null then 1 end) as unjudged_results,
        count(case when origin = 'model' then 1 end) as model_results
    from results
    where own_rank is distinct from baseline_rank
    group by run_id
),

likeness as (
    select
        above.run_id,
        count(*) >= 20
        and 10 * count(case when above.model_score > below.model_score then 1 end) >= 9 * count(*)
            as is_like_model
    from results as above
    inner join results as below using (run_id, query_id)
    where above.own_rank < below.own_rank and above.model_score <> below.model_score
    group by above.run_id
)

select
    runs.run_id,
    coalesce(sizes.results, 0) as results,
    coalesce(max(case when runs.run_id = {{ baseline_run() }} then sizes.results end) over (), 0)
        as baseline_results,
    coalesce(sizes.strangers, 0) as strangers,
    coalesce({{ ratio('sizes.strangers', 'sizes.results') }}, 0) as strange_share,
    coalesce(origins.unjudged_results, 0) as unjudged_results,
    coalesce(origins.model_results, 0) as model_results,
    coalesce(likeness.is_like_model and origins.model_results > 0, false) as is_like_model
from runs
left join sizes on runs.run_id = sizes.run_id
left join origins on runs.run_id = origins.run_id
left join likeness on runs.run_id = likeness.run_id
