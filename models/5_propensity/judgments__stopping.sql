-- Under the position model, a click above a result says nothing about a click on it. So the same
-- result at the same place is compared between requests with a click above it and those without.
-- Satisfied clicks would be a false witness: a click can count as one *because* none followed.
{% set may_correct = setting('correct_stopping') and setting('propensity_method') != 'seed' %}
{% set double = dialect().double %}
with cells as (
    select
        source,
        impressions_after_satisfied,
        cast(impressions as {{ double }}) as shown,
        cast(impressions_after_click as {{ double }}) as shown_after,
        cast(impressions - impressions_after_click as {{ double }}) as shown_before,
        cast(clicks as {{ double }}) as clicks,
        cast(clicks_after_click as {{ double }}) as clicks_after
    from {{ ref('judgments__int_position_counts') }}
    where source = 'clicks' and impressions_after_click > 0
),

-- Mantel and Haenszel's ratio, and their test.
sums as (
    select
        source,
        sum(clicks_after * shown_before / shown) as seen,
        sum((clicks - clicks_after) * shown_after / shown) as expected,
        sum(
            shown_after * shown_before * clicks * (shown - clicks)
            / (shown * shown * greatest(shown - 1, 1))
        ) as spread,
        sum(shown_after) / nullif(sum(impressions_after_satisfied), 0) as per_satisfied
    from cells
    group by source
),

tested as (
    select
        *,
        round(seen / nullif(expected, 0) * 1e4) / 1e4 as continuation,
        (seen - expected) / sqrt(spread) as z,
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
    is_detected and {{ may_correct | lower }} as is_corrected
from tested
