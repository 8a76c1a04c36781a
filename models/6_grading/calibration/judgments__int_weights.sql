{{ config(enabled=may_calibrate()) }}
-- One row per fold, with the weight of each signal: a ridge regression of the human grade on them.
-- Each fold's leaves out that fold's queries, and fold -1 leaves out none. The penalty is worth ten
-- pairs, and pulls toward the default, which is all weight on `share_of_best`.
--
-- The equations are built as one row per cell (i, j), where column 7 is the right side. They are
-- solved by Gauss-Jordan elimination, a step for each signal. The penalty keeps every pivot above
-- 0.
with terms as (
    {% for name in signal_names() + ['human_grade'] %}
    select
        query_id,
        doc_id,
        fold,
        {{ loop.index }} as term,
        {{ as_double(name) }} as value
    from {{ ref('judgments__int_rated_pairs') }}
    where is_teaching
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

by_fold as (
    select
        one.fold,
        one.term as i,
        other.term as j,
        count(*) as pairs,
        {{ exact_sum('one.value') }} as sum_i,
        {{ exact_sum('other.value') }} as sum_j,
        {{ exact_sum('one.value * other.value') }} as products
    from terms as one
    inner join terms as other using (query_id, doc_id)
    where one.term < 7
    group by one.fold, one.term, other.term
),

folds as (
    select fold from {{ ref('judgments__int_rated_pairs') }}
    union
    select -1 as fold
),

centred as (
    select
        folds.fold,
        by_fold.i,
        by_fold.j,
        cast(sum(by_fold.pairs) as bigint) as pairs,
        {{ exact_sum('by_fold.sum_i') }} as sum_i,
        {{ exact_sum('by_fold.sum_j') }} as sum_j,
        {{ exact_sum('by_fold.products') }} as products
    from folds
    inner join by_fold on folds.fold <> by_fold.fold
    group by folds.fold, by_fold.i, by_fold.j
),

spreads as (
    select
        *,
        products - sum_i * sum_j / pairs as spread
    from centred
),

-- The 0.002 keeps a signal that hardly varies from taking a huge weight.
penalised as (
    select
        *,
        10 * (0.002 + max(case when j = i then spread end) over same_row / pairs) as penalty,
        greatest(spread / (1e-6 + max(case when j = i then spread end) over same_row), 0.3)
            as own_slope
    from spreads
    window same_row as (partition by fold, i)
),

step_0 as (
    select
        fold,
        i,
        j,
        sum_i / pairs as mean_i,
        sum_j / pairs as mean_j,
        spread + case
            when j = i then penalty
            when i = 1 and j = 7 then penalty * own_slope
            else 0
        end as value
    from penalised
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
    {% for name in signal_names() %}
    max(case when i = {{ loop.index }} then weight end) as {{ name }}_weight,
    {% endfor %}
    round(1e4 * (max(mean_j) - {{ exact_sum('weight * mean_i') }})) / 1e4 as intercept
from solved
group by fold
