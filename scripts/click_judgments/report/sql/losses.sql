-- Where each ranker loses most, on the metric that decided it. A rare query keeps its row, unnamed.
with names as (
    select * from named_queries
    qualify row_number() over (partition by query_id order by place) = 1
)

select
    run.run_id,
    names.query,
    names.context,
    names.source,
    names.place,
    baseline.value as baseline_value,
    run.value,
    run.value - baseline.value as change
from judgments__run_comparisons as comparisons
inner join judgments__query_metrics as run using (run_id, labels, metric)
inner join judgments__query_metrics as baseline
    on
        comparisons.baseline_run_id = baseline.run_id
        and run.labels = baseline.labels
        and run.metric = baseline.metric
        and run.query_id = baseline.query_id
left join names on run.query_id = names.query_id
where comparisons.verdict is not null and change < 0
qualify row_number() over (partition by run.run_id order by change, run.query_id) <= 5
order by run.run_id, change, run.query_id
