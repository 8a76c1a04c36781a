{{ config(materialized='ephemeral', enabled=has_input('runs')) }}
-- Each labelled query beside each run, whether or not the run answers it.
{% set hidden = quoted('^([0-9a-f]{64}|.erased [0-9]+.)$') %}
{% set identifier = quoted('(' ~ [
    '[a-z][-_.#/]?[0-9]{2}', '[a-z][0-9]+[a-z]+[0-9]', '[0-9]{5}', '[0-9]{2}-[0-9]{3}',
    '[a-z0-9]_[a-z0-9]', '(?:error|code|http|part|sku|model) #?[0-9]{3}',
] | join('|') ~ ')') %}

with mentions as (
    {% for model, is_grade in [('evaluation_labels', 1), ('held_out_pairs', 0)] %}
    {{ 'union all' if not loop.first }}
    select
        labels,
        version,
        query_id,
        context,
        query,
        query_type,
        {{ is_grade }} as is_grade
    from {{ ref('judgments__int_' ~ model) }}
    {% endfor %}
),

queries as (
    select
        labels,
        query_id,
        max(case when is_grade = 1 then version end) as grade_version,
        max(case when is_grade = 0 then version end) as pair_version,
        min(context) as context,
        min(query) as query,
        min(query_type) as query_type,
        {{ total('is_grade') }} as grades,
        min(is_grade) = 0 as has_pairs
    from mentions
    group by labels, query_id
),

runs as (
    select distinct run_id from {{ ref('judgments__int_run_results') }}
    where outcome = 'used'
),

lists as (
    select distinct
        run_id,
        query_id,
        results
    from {{ ref('judgments__int_rankings') }}
)

select
    runs.run_id,
    queries.labels,
    queries.grade_version,
    queries.pair_version,
    queries.query_id,
    queries.context,
    queries.query,
    queries.grades,
    queries.has_pairs,
    coalesce(lists.results, 0) as results,
    case
        when queries.query_type is not null then queries.query_type
        when queries.query is null then 'unknown'
        when {{ dialect().regexp_group('queries.query', hidden) }} is not null then 'unknown'
        when {{ dialect().regexp_group('lower(queries.query)', identifier) }} is not null
            then 'identifier'
        else 'natural_language'
    end as query_type
from queries
cross join runs
left join lists on runs.run_id = lists.run_id and queries.query_id = lists.query_id
