{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- At each position, how well a bounce would show in the log. A `weight` is the chance that a bounce
-- is seen as one when the visit ends that way, and `seen_share` that chance for any click there.
{% set double = dialect().double %}
with positions as (
    select
        counts.position,
        cast(sum(counts.clicks) as {{ double }}) as clicks,
        cast(sum(counts.sole_clicks) as {{ double }}) as sole_clicks,
        cast(sum(counts.clicks_then_return) as {{ double }}) as then_return,
        cast(sum(counts.clicks_then_click) as {{ double }}) as then_click,
        cast(sum(counts.clicks_then_search) as {{ double }}) as then_search,
        cast(sum(counts.clicks_then_nothing) as {{ double }}) as then_nothing,
        cast(sum(counts.satisfied_then_click) as {{ double }}) as satisfied_then_click,
        cast(sum(counts.satisfied_then_search) as {{ double }}) as satisfied_then_search
    from {{ ref('judgments__daily_counts') }} as counts
    inner join {{ ref('judgments__days') }} as days on counts.day = days.day and days.is_in_window
    where counts.clicks > 0 and counts.sole_clicks is not null
    group by counts.position
),

-- The time until the next search includes typing it, which hides many bounces. How many is read
-- from the visits that another click ended.
searches as (
    select
        case
            when sum(then_click) >= 100 and sum(then_search) >= 100
                then
                    (1 - sum(satisfied_then_search) / sum(then_search))
                    / nullif(1 - sum(satisfied_then_click) / sum(then_click), 0)
        end as bounce_ratio,
        coalesce(sum(then_click) >= 100 and 20 * sum(satisfied_then_click) < sum(then_click), false)
            as has_no_long_gaps
    from positions
),

stopping as (
    select min(continuation) as continuation from {{ ref('judgments__stopping') }}
    where is_detected and {{ setting('correct_stopping') | lower }}
),

-- The time until the next click includes reading the list, which hides about a tenth. If no gap is
-- long, although satisfied users do go on, the gaps are those between tabs.
weights as (
    select
        searches.has_no_long_gaps and stopping.continuation is null as are_all_tabs,
        case
            when searches.has_no_long_gaps and stopping.continuation is null then 0
            when site.returns_logged = 'no' then 0.9
            else 0
        end as click_weight,
        case
            when site.returns_logged = 'no' then 0.9 * least(coalesce(searches.bounce_ratio, 1), 1)
            else 1
        end as search_weight,
        case when site.returns_logged = 'yes' then 1 else 0 end as nothing_weight,
        case when site.returns_logged <> 'yes' then stopping.continuation end as continuation
    from {{ ref('judgments__int_site_habits') }} as site
    cross join searches
    cross join stopping
)

-- Satisfied users who stop leave no trace, so a bounce is seen more often than the average click.
select
    positions.position,
    weights.are_all_tabs,
    weights.click_weight,
    weights.search_weight,
    weights.nothing_weight,
    weights.continuation is not null as users_stop,
    least((
        positions.then_return
        + weights.click_weight * positions.then_click
        + weights.search_weight * positions.then_search
        + weights.nothing_weight * positions.then_nothing
    ) / positions.clicks / greatest(coalesce(weights.continuation, 1), 0.05), 1) as seen_share,
    positions.sole_clicks / positions.clicks as sole_share
from positions
cross join weights
