{{ config(materialized='ephemeral', enabled=may_calibrate()) }}
-- The ridge regression of the human grade on the signals, as one row per cell of its equations.
-- Each fold's leave out that fold's queries; fold -1 leaves out none. Column 7 is the right side.
-- The penalty is worth ten pairs, and pulls toward the default: all weight on `share_of_best`.
with terms as (
    {% for name in signal_names() + ['human_grade'] %}
    select
        query_id,
        doc_id,
        fold,
        {{ loop.index }} as term,
        cast({{ name }} as {{ dialect().double }}) as value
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
    inner join terms as other on one.query_id = other.query_id and one.doc_id = other.doc_id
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
)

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
