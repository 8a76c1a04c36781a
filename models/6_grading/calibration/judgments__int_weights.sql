{{ config(enabled=may_calibrate()) }}
-- Each fold's weights: its equations solved by Gauss-Jordan elimination, one step for each signal.
-- The penalty keeps every pivot above zero.
with step_0 as (
    select * from {{ ref('judgments__int_normal_equations') }}
),

{% for name in signal_names() %}
{% set k = loop.index %}
step_{{ k }} as (
    select
        fold,
        i,
        j,
        mean_i,
        mean_j,
        case when i = {{ k }} then value / pivot_cell else value - beside * above / pivot_cell end
            as value
    from (
        select
            *,
            max(case when i = {{ k }} and j = {{ k }} then value end) over (partition by fold)
                as pivot_cell,
            max(case when j = {{ k }} then value end) over (partition by fold, i) as beside,
            max(case when i = {{ k }} then value end) over (partition by fold, j) as above
        from step_{{ k - 1 }}
    ) as cells
),

{% endfor %}
solved as (
    select
        *,
        round(1e4 * value) / 1e4 as weight
    from step_6
    where j = 7
)

select
    fold,
    max(case when i = 1 then weight end) as share_of_best_weight,
    max(case when i = 2 then weight end) as satisfied_rate_weight,
    max(case when i = 3 then weight end) as click_rate_weight,
    max(case when i = 4 then weight end) as satisfied_share_weight,
    max(case when i = 5 then weight end) as sole_click_rate_weight,
    max(case when i = 6 then weight end) as success_rate_weight,
    round(1e4 * (max(mean_j) - {{ exact_sum('weight * mean_i') }})) / 1e4 as intercept
from solved
group by fold
