{{ enabled_with('runs') }}
-- Each run's mean of each metric, over all labelled queries.
select
    run_id,
    labels,
    version,
    metric,
    {{ exact_mean('value') }} as value,
    count(*) as queries,
    {{ count_where('results = 0') }} as queries_left_out,
    {{ exact_mean('coverage') }} as coverage
from {{ ref('judgments__query_metrics') }}
group by run_id, labels, version, metric
