{{ config(enabled=has_input('human_grades')) }}
-- depends_on: {{ ref('judgments__run_log') }}
-- Agreement with human grades by run and by anchor set, so that a steady fall is noticed.
with finished_runs as (
    select * from {{ ref('judgments__finished_runs') }}
),

agreement as (
    select * from {{ ref('judgments__agreement') }}
),

anchor_sets as (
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
        anchor_set,
        pairs,
        queries,
        exact,
        within_one,
        kappa,
        pairwise_accuracy,
        mistakes_caught,
        kappa as kappa_at_most
    from finished_runs
    union all
    select
        agreement.source,
        'anchor_sets' as series,
        -anchor_sets.recency as sort_key,
        null as build_id,
        null as window_end,
        agreement.anchor_set,
        agreement.pairs,
        agreement.queries,
        agreement.exact,
        agreement.within_one,
        agreement.kappa,
        agreement.pairwise_accuracy,
        agreement.mistakes_caught,
        agreement.kappa_high as kappa_at_most
    from agreement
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

-- Kendall's test of trend, from each of the last 30 points to the newest.
falls as (
    select
        opening.source,
        opening.series,
        opening.step
    from changes as opening
    inner join changes as earlier
        on
            opening.source = earlier.source
            and opening.series = earlier.series
            and opening.age >= earlier.age
    inner join changes as later
        on
            earlier.source = later.source
            and earlier.series = later.series
            and earlier.age > later.age
    where
        opening.age between case when opening.series = 'runs' then 4 else 3 end and 30
        and opening.kappa - opening.newest >= 0.05
        and opening.kappa > opening.newest_at_most
    group by opening.source, opening.series, opening.step
    having {{ count_where('later.kappa < earlier.kappa') }} >= 0.8 * count(*)
)

select
    numbered.source,
    {{ as_text('numbered.series') }} as series,
    cast(numbered.step as bigint) as step,
    numbered.build_id,
    numbered.window_end,
    numbered.anchor_set,
    numbered.pairs,
    numbered.queries,
    numbered.exact,
    numbered.within_one,
    numbered.kappa,
    numbered.pairwise_accuracy,
    numbered.mistakes_caught,
    count(falls.step) over (partition by numbered.source, numbered.series order by numbered.step)
    > 0 as is_in_fall
from numbered
left join falls
    on
        numbered.source = falls.source
        and numbered.series = falls.series
        and numbered.step = falls.step
