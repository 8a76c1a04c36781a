{{ enabled_with('runs') }}
-- Each run's mean of each metric, by type of query, such as identifiers or natural language.
select
    run_id,
    labels,
    version,
    query_type,
    metric,
    {{ exact_mean('value') }} as value,
    count(*) as queries
from {{ ref('judgments__query_metrics') }}
group by run_id, labels, version, query_type, metric
