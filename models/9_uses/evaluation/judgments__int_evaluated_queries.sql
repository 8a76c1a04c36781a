{{ config(materialized='ephemeral', enabled=has_input('runs')) }}
-- Each labelled query beside each run, whether or not the run answers it.
{% set hidden = quoted('^([0-9a-f]{64}|.erased [0-9]+.)$') %}
{% set identifier = quoted('(' ~ [
    '[a-z][-_.#/]?[0-9]{2}', '[a-z][0-9]+[a-z]+[0-9]', '[0-9]{5}', '[0-9]{2}-[0-9]{3}',
    '[a-z0-9]_[a-z0-9]', '(?:error|code|http|part|sku|model) #?[0-9]{3}',
] | join('|') ~ ')') %}

with mentions as (
    select
        labels,
        version,
        query_id,
        context,
        query,
        query_type,
        'grade' as kind
    from {{ ref('judgments__int_evaluation_labels') }}
    union all
    select
        labels,
        version,
        query_id,
        context,
        query,
        query_type,
        'pair' as kind
    from {{ ref('judgments__int_held_out_pairs') }}
    union all
    select
        labels,
        version,
        query_id,
        context,
        query,
        null as query_type,
        'gate' as kind
    from {{ ref('judgments__int_gate_labels') }}
    where curve = 'used'
),

queries as (
    select
        labels,
        query_id,
        max(case when kind <> 'pair' then version end) as grade_version,
        max(case when kind = 'pair' then version end) as pair_version,
        min(context) as context,
        min(query) as query,
        min(min(query_type)) over (partition by query_id) as query_type,
        count(case when kind = 'grade' then 1 end) as grades,
        count(case when kind = 'gate' then 1 end) as gate_grades,
        bool_or(kind = 'pair') as has_pairs
    from mentions
    group by labels, query_id
),

runs as (
    {{ scored_runs() }}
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
    queries.gate_grades,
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
