{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- How evenly the swaps are spread, in each way that random ones would be.
with moves as (
    select * from {{ ref('judgments__int_swap_counts') }}
),

daily_swaps as (
    select
        daily_counts.day,
        sum(daily_counts.impressions) as swaps
    from {{ ref('judgments__daily_counts') }} as daily_counts
    where daily_counts.position - daily_counts.original_position = 1
    group by daily_counts.day
),

-- Each check splits the swaps into parts that should get them in proportion to their size.
parts as (
    select
        'even_over_results' as name,
        original_position as stratum,
        impressions as size,
        down_impressions as swaps
    from moves
    union all
    select
        'even_over_positions' as name,
        0 as stratum,
        sum(impressions) as size,
        sum(down_impressions) as swaps
    from moves
    where
        moves.original_position <= (
            select max(swapped.original_position) from moves as swapped
            where swapped.down_impressions > 0
        )
    group by original_position
    union all
    select
        'even_over_days' as name,
        0 as stratum,
        traffic.requests as size,
        coalesce(daily_swaps.swaps, 0) as swaps
    from {{ ref('judgments__int_traffic') }} as traffic
    left join daily_swaps on traffic.day = daily_swaps.day
    where traffic.source = 'clicks' and traffic.requests > 0
),

-- Pearson's chi-square, less what chance gives.
strata as (
    select
        name,
        sum(swaps) as swaps,
        sum(swaps * swaps / size) * sum(size) / sum(swaps) - sum(swaps) - (count(*) - 1) as excess,
        2 * (count(*) - 1) + sum(1 / size) * sum(size) / sum(swaps) as spread
    from parts
    group by name, stratum
    having sum(swaps) > 0
)

select
    name,
    sqrt(greatest(sum(excess), 0) / sum(swaps)) as departure,
    sum(excess) / sqrt(sum(spread)) as z,
    0.6 as tolerance
from strata
group by name
