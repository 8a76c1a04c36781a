{{ enabled_with('human_grades') }}
-- depends_on: {{ ref('judgments__run_log') }}
-- Agreement with human grades by run and by anchor set, so that a steady fall is noticed.
{% set figures = 'anchor_set, pairs, queries, exact, within_one, kappa, pairwise_accuracy,
    mistakes_caught' %}
with anchor_sets as (
    select distinct
        source,
        anchor_set,
        recency
    from {{ ref('judgments__int_human_labels') }}
    -- The review queue picks these pairs for being hard, so they are no sample of the labels.
    where anchor_set not like '%-chosen'
),

points as (
    select
        source,
        'runs' as series,
        build_id as sort_key,
        build_id,
        window_end,
        {{ figures }},
        kappa as kappa_at_most
    from {{ ref('judgments__finished_runs') }}
    union all
    select
        source,
        'anchor_sets' as series,
        -anchor_sets.recency as sort_key,
        null as build_id,
        null as window_end,
        {{ figures }},
        agreement.kappa_high as kappa_at_most
    from {{ ref('judgments__agreement') }} as agreement
    inner join anchor_sets using (source, anchor_set)
    where agreement.labels = 'derived'
),

numbered as (
    select
        *,
        row_number() over in_order as step,
        coalesce(kappa = lag(kappa) over in_order, false) as is_repeat
    from points
    where pairs >= 30 and kappa is not null
    window in_order as (partition by source, series order by sort_key)
),

-- A rerun on the same data neither makes a fall nor hides one.
changes as (
    select
        *,
        row_number() over newest_first as age,
        first_value(kappa) over newest_first as newest,
        first_value(kappa_at_most) over newest_first as newest_at_most
    from numbered
    where not is_repeat
    window newest_first as (partition by source, series order by step desc)
),

-- Kendall's test of trend: a fall opens at one of the last 30 points if kappa has dropped by 0.05
-- since, and in four of five pairs of the points from there on, the later one is lower.
falls as (
    select
        source,
        series,
        opening.step
    from changes as opening
    inner join changes as earlier using (source, series)
    inner join changes as later using (source, series)
    where
        opening.age >= earlier.age and earlier.age > later.age
        and opening.age between case when series = 'runs' then 4 else 3 end and 30
        and opening.kappa - opening.newest >= 0.05
        and opening.kappa > opening.newest_at_most
    group by 1, 2, 3
    having {{ count_where('later.kappa < earlier.kappa') }} >= 0.8 * count(*)
)

select
    source,
    series,
    cast(step as bigint) as step,
    numbered.build_id,
    numbered.window_end,
    {{ figures }},
    count(falls.step) over (partition by source, series order by step) > 0 as is_in_fall
from numbered
left join falls using (source, series, step)
