{{ config(materialized='ephemeral', enabled=has_whole_inputs()) }}
-- What became of each row of the inputs that are read whole on every run, and not by the day.
{% set no_text = as_text('null') %}
{% if has_input('ubi') %}
select
    input,
    outcome,
    is_fault,
    cast(logged_at as date) as day,
    request_id,
    cast(null as bigint) as query_id,
    {{ no_text }} as doc_id,
    detail
from {{ ref('judgments__stg_ubi_other_records') }}
union all
{% endif %}
{% if has_input('human_grades') %}
select
    input,
    fault as outcome,
    {{ is_faulty('fault') }} as is_fault,
    cast(null as date) as day,
    {{ no_text }} as request_id,
    cast(null as bigint) as query_id,
    doc_id,
    detail
from {{ ref('judgments__stg_human_grades') }}
where fault is not null
union all
select
    'human_grades' as input,
    case when is_duplicate then 'duplicate' else coalesce(mismatch, 'used') end as outcome,
    false as is_fault,
    null as day,
    null as request_id,
    query_id,
    doc_id,
    rater as detail
from {{ ref('judgments__int_human_ratings') }}
union all
{% endif %}
{% if has_input('retrievals') %}
select
    'retrievals' as input,
    outcome,
    is_fault,
    nullif(day, {{ undated() }}) as day,
    answer_id as request_id,
    query_id,
    chunk_id as doc_id,
    detail
from {{ ref('judgments__int_answer_chunks') }}
union all
{% endif %}
{% for name in ['documents', 'model_scores'] if has_input(name) %}
select
    input,
    coalesce(fault, 'used') as outcome,
    fault is not null as is_fault,
    cast(null as date) as day,
    {{ no_text }} as request_id,
    cast(null as bigint) as query_id,
    doc_id,
    detail
from {{ ref('judgments__stg_' ~ name) }}
union all
{% endfor %}
{% if has_input('query_aliases') %}
select
    input,
    outcome,
    is_fault,
    cast(null as date) as day,
    {{ no_text }} as request_id,
    cast(null as bigint) as query_id,
    {{ no_text }} as doc_id,
    detail
from {{ ref('judgments__int_alias_rows') }}
union all
{% endif %}
{% if has_input('runs') %}
select
    'runs' as input,
    outcome,
    outcome not in ('used', 'duplicate', 'no_results') as is_fault,
    cast(null as date) as day,
    run_id as request_id,
    query_id,
    doc_id,
    detail
from {{ ref('judgments__int_run_results') }}
union all
{% endif %}
select
    null as input,
    null as outcome,
    null as is_fault,
    null as day,
    null as request_id,
    null as query_id,
    null as doc_id,
    null as detail
where false
