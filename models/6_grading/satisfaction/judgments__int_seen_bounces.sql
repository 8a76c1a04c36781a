{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- Each clicked pair's bounces that the log shows, and its `known_clicks`: those among which a
-- bounce would have shown. Where users stop, a known end is itself a sign of a bounce, so there the
-- position's usual share stands in for the pair's own. So it does on days of format 1.
with clicked as (
    select
        counts.*,
        {{ pooled_id('counts') }} as pooled_id,
        counts.sole_clicks is not null as is_described,
        places.users_stop and habits.has_two_clocks is not true as users_stop,
        places.click_weight,
        case when habits.has_two_clocks then 0 else places.search_weight end as search_weight,
        places.nothing_weight,
        coalesce(places.seen_share, 1) as seen_share,
        coalesce(places.sole_share, 0) as sole_share
    from {{ ref('judgments__daily_counts') }} as counts
    inner join {{ ref('judgments__days') }} as days on counts.day = days.day and days.is_in_window
    {{ join_aliases('counts') }}
    left join {{ ref('judgments__int_bounce_visibility') }} as places
        on counts.position = places.position
    left join {{ ref('judgments__int_query_habits') }} as habits
        on {{ pooled_id('counts') }} = habits.query_id
    where counts.clicks > 0
),

sums as (
    select
        pooled_id as query_id,
        doc_id,
        sum(case
            when not is_described then clicks - satisfied_clicks
            else
                clicks_then_return - satisfied_then_return
                + case
                    when click_weight > 0 then clicks_then_click - satisfied_then_click else 0
                end
                + case
                    when search_weight > 0 then clicks_then_search - satisfied_then_search else 0
                end
        end) as bounces,
        sum(case
            when users_stop or not is_described then clicks * seen_share
            else
                clicks_then_return + click_weight * clicks_then_click
                + search_weight * clicks_then_search + nothing_weight * clicks_then_nothing
        end) as known_clicks,
        sum(coalesce(sole_clicks, clicks * sole_share)) as sole_clicks,
        sum(coalesce(stray_successes, 0)) as stray_successes
    from clicked
    group by pooled_id, doc_id
)

select
    query_id,
    doc_id,
    cast(bounces as bigint) as bounces,
    round(1e6 * greatest(known_clicks, bounces)) / 1e6 as known_clicks,
    round(1e6 * sole_clicks) / 1e6 as sole_clicks,
    cast(stray_successes as bigint) as stray_successes
from sums
