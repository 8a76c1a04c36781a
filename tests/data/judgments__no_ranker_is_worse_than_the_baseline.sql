-- Once a baseline is named, having nothing to compare fails too: a misspelt name must not pass.
{{ config(enabled=has_input('runs')) }}
{% set failures %}
with decisions as (
    select * from {{ ref('judgments__run_comparisons') }}
    where verdict is not null
)

select
    run_id,
    reason,
    message
from decisions
where verdict = 'regression'
union all
select
    {{ quoted(setting('baseline_run') or '') }} as run_id,
    'nothing_compared' as reason,
    null as message
from decisions
having count(*) = 0 and {{ setting('baseline_run') is not none }}
{% endset %}
{{ insist_on_failing({}, failures) }}
{{ failures }}
