-- Under the position model, a click above a result says nothing about a click on it. So the same
-- result at the same place is compared between requests with a click above it and those without.
-- Satisfied clicks would be a false witness: a click can count as one *because* none followed.
{% set may_correct = setting('correct_stopping') and setting('propensity_method') != 'seed' %}
with cells as (
    select
        source,
        {{ as_double('impressions') }} as shown,
        impressions_after_click as shown_after,
        {{ as_double('impressions - impressions_after_click') }} as shown_before,
        clicks,
        clicks_after_click as clicks_after
    from {{ ref('judgments__int_position_counts') }}
    where source = 'clicks' and impressions_after_click > 0 and clicks > 0 and query_id is not null
),

-- Mantel and Haenszel's ratio, and their test.
sums as (
    select
        source,
        sum(clicks_after * shown_before / shown) as seen,
        sum((clicks - clicks_after) * (shown_after / shown)) as expected,
        sum(
            shown_after * shown_before * clicks * (shown - clicks)
            / (shown * shown * greatest(shown - 1, 1))
        ) as spread,
        (
            select {{ ratio('sum(impressions_after_click)', 'sum(impressions_after_satisfied)') }}
            from {{ ref('judgments__int_positions') }}
        ) as per_satisfied
    from cells
    group by source
),

tested as (
    select
        *,
        round(seen / nullif(expected, 0) * 1e4) / 1e4 as continuation,
        (seen - expected) / sqrt(spread) as z,
        -- A loss of 10% and 4 standard errors: big enough to matter, and surely not chance.
        seen < 0.9 * expected and seen - expected < -4 * sqrt(spread) as is_detected
    from sums
    where spread >= 25
)

select
    source,
    continuation,
    z,
    -- The clicks that are missing are all put down to users who were satisfied.
    round(least(greatest((1 - continuation) * coalesce(per_satisfied, 0), 0), 0.95) * 1e4) / 1e4
        as leaving_share,
    is_detected,
    is_detected and {{ may_correct }} as is_corrected
from tested
