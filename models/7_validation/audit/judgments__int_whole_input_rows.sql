{{ config(materialized='ephemeral', enabled=has_whole_inputs()) }}
-- What became of each row of the inputs that are read whole on every run, and not by the day.
-- It is ephemeral because a table would keep a copy of every row's raw text.
{% set no_text = as_text('null') %}
{% set absent = dict(
    day='cast(null as date)', request_id=no_text, query_id='cast(null as bigint)') %}
{% set by_fault = {'outcome': "coalesce(fault, 'used')", 'is_fault': 'fault is not null'} %}
{#- Each input, a model that has its rows, and the SQL of the columns that it names otherwise. -#}
{% for input, name, own in [
    ('ubi', 'stg_ubi_other_records', dict(
        day='cast(logged_at as date)', request_id='request_id', doc_id=no_text)),
    ('human_grades', 'stg_human_grades', dict(outcome='fault', is_fault=is_faulty('fault'))),
    ('human_grades', 'int_human_ratings', dict(
        input="'human_grades'", is_fault='false', query_id='query_id', detail='rater',
        outcome="case when is_duplicate then 'duplicate' else coalesce(mismatch, 'used') end")),
    ('retrievals', 'int_answer_chunks', dict(
        input="'retrievals'", day='nullif(day, %s)' % undated(), request_id='answer_id',
        query_id='query_id', doc_id='chunk_id')),
    ('documents', 'stg_documents', by_fault),
    ('model_scores', 'stg_model_scores', by_fault),
    ('query_aliases', 'int_alias_rows', dict(doc_id=no_text)),
    ('runs', 'int_run_results', dict(
        input="'runs'", request_id='run_id', query_id='query_id',
        is_fault="outcome not in ('used', 'duplicate', 'no_results')")),
] if has_input(input) %}
select
    {% for column in 'input outcome is_fault day request_id query_id doc_id'.split() %}
    {{ own[column] or absent[column] or column }} as {{ column }},
    {% endfor %}
    {{ own.detail or 'detail' }} as detail
from {{ ref('judgments__' ~ name) }}
{# The sound rows of the human grades are counted as ratings. #}
{{ 'where fault is not null' if name == 'stg_human_grades' }}
{{ 'union all' if not loop.last }}
{% endfor %}
