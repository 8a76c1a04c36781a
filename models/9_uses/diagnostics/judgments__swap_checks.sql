{{ config(enabled=has_click_log()) }}
-- Whether the logged swaps look random, since only then do they identify the curve.
with moves as (
    select * from {{ ref('judgments__int_swap_counts') }}
),

-- Whatever moves down, something else must move up in its place.
flows as (
    select
        {{ as_double('sum(impressions)') }} as moved,
        {{ as_double('sum(sign(position - original_position) * impressions)') }} as surplus
    from {{ ref('judgments__int_position_counts') }}
    where source = 'clicks' and position <> original_position
    group by least(position, original_position), greatest(position, original_position)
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
    select * from {{ ref('judgments__int_swap_spreads') }}
)

select
    {{ as_text('name') }} as name,
    departure,
    {{ as_double('tolerance') }} as tolerance,
    z,
    departure <= tolerance or z <= 4 as looks_random
from checks
where departure is not null
