{{ config(enabled=has_click_log()) }}
-- Whether the logged swaps look random, since only then do they identify the curve. One row per
-- check, and none if nothing was swapped. A check fails when it is both far off and surely so.
with moves as (
    -- How often each result was moved up, moved down or left in place.
    select
        original_position,
        {% for move, step in {'stayed': 0, 'down': 1, 'up': -1}.items() %}
        {% for name in ['impressions', 'clicks'] %}
        {{ as_double(
            'sum(case position - original_position when %d then %s else 0 end)' % (step, name)
        ) }} as {{ move }}_{{ name }},
        {% endfor %}
        {% endfor %}
        {{ as_double('sum(impressions)') }} as impressions
    from ({{ window_counts() }}) as counts
    where
        segment in (
            select places.segment from {{ ref('judgments__int_positions') }} as places
            inner join {{ ref('judgments__int_positions') }} as moved using (source)
            where source = 'clicks' and moved.moved_impressions > 0
        )
    group by pooled_id, doc_id, segment, original_position
),

-- Whatever moves down, something else must move up in its place.
flows as (
    select
        sum(counts.impressions / places.logged_share) as moved,
        sum(sign(position - counts.original_position) * counts.impressions / places.logged_share)
            as surplus
    from {{ ref('judgments__int_position_counts') }} as counts
    inner join {{ ref('judgments__int_positions') }} as places
        using (source, segment, page_offset, position)
    where source = 'clicks' and position <> counts.original_position
    group by least(position, counts.original_position), greatest(position, counts.original_position)
),

-- What a result loses by going down, its neighbour gains by going up. The two ratios cancel,
-- unless the swapped pages went to users who click more, or less.
shifts as (
    {% for move, upper in {'down': 'original_position', 'up': 'original_position - 1'}.items() %}
    {% set share = '{0}_impressions / ({0}_impressions + stayed_impressions)'.format(move) %}
    select
        {{ upper }} as upper_position,
        sum({{ move }}_clicks * (1 - {{ share }})) as seen,
        sum(stayed_clicks * {{ share }}) as expected,
        sum(({{ move }}_clicks + stayed_clicks) * {{ share }} * (1 - {{ share }})) as spread
    from moves
    where {{ move }}_impressions > 0
    group by original_position
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

round_trips as (
    select
        sum(ln(seen / expected)) as log_ratio,
        1 / sum(spread / (seen * expected)) as weight
    from shifts
    where seen > 0 and expected > 0
    group by upper_position
    having count(*) = 2
),

daily_swaps as (
    select
        day,
        sum(impressions) as swaps
    from {{ ref('judgments__daily_counts') }}
    where position - original_position = 1
    group by day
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
    from ({{ traffic() }}) as traffic
    left join daily_swaps using (day)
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
),

checks as (
    select
        'mirrored' as name,
        sum(abs(surplus)) / sum(moved) as departure,
        (sum(surplus * surplus / moved) - count(*)) / sqrt(2 * nullif(count(*), 0)) as z,
        0.1 as tolerance
    from flows
    union all
    select
        'same_users' as name,
        exp(abs(sum(weight * log_ratio) / sum(weight)) / 2) - 1 as departure,
        abs(sum(weight * log_ratio)) / sqrt(sum(weight)) as z,
        0.15 as tolerance
    from round_trips
    union all
    select
        name,
        sqrt(greatest(sum(excess), 0) / sum(swaps)) as departure,
        sum(excess) / sqrt(sum(spread)) as z,
        0.6 as tolerance
    from strata
    group by name
)

select
    name,
    departure,
    {{ as_double('tolerance') }} as tolerance,
    z,
    departure <= tolerance or z <= 4 as looks_random
from checks
where departure is not null
