{{ config(materialized='ephemeral') }}
-- The sources whose grades or pairs an earlier build checked against human grades, and let through.
with finished_runs as (
    {{ stored('judgments__finished_runs', {
        'source': 'text', 'status': 'text', 'outcome': 'text',
    }) }}
),

versions as (
    {{ stored('judgments__versions', {'source': 'text', 'status': 'text'}) }}
),

pair_versions as (
    {{ stored('judgments__pair_versions', {'source': 'text', 'status': 'text'}) }}
)

select
    source,
    'grades' as product
from finished_runs
where status in ('pass', 'warn') and outcome in ('published', 'unchanged')
union
select
    source,
    'grades' as product
from versions
where status in ('pass', 'warn')
union
select
    source,
    'pairs' as product
from pair_versions
where status in ('pass', 'warn')
