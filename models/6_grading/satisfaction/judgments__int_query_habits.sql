{{ config(materialized='ephemeral') }}
-- Each query's signs that its clicks cannot be read: clocks that disagree, and clicks that name
-- no document shown. A query with few clicks leans on the site's shares.
with site as (
    select
        *,
        nullif(described_clicks, 0) as clicks
    from {{ ref('judgments__int_site_habits') }}
),

shares as (
    select
        queries.*,
        site.clicks_out_of_order >= 20 as is_site_in_doubt,
        (queries.clicks_out_of_order + 10.0 * site.clicks_out_of_order / site.clicks)
        / (queries.described_clicks + 10) as out_of_order_share,
        (queries.prompt_clicks + 10.0 * site.prompt_clicks / site.clicks)
        / (queries.described_clicks + 10) as prompt_share
    from {{ ref('judgments__int_query_totals') }} as queries
    cross join site
    where queries.source = 'clicks'
),

-- Some users do go back to an earlier list. So clicks out of order are a sign only if they are
-- many, or if hardly any click comes within 20 seconds of its search.
queries as (
    select
        *,
        is_site_in_doubt and (
            (out_of_order_share >= 0.1 and 7 * clicks_out_of_order >= 3 * clicks_then_search)
            or (out_of_order_share >= 0.01 and prompt_share < 0.05)
        ) as has_two_clocks,
        clicks_across_clocks >= 5 and 10 * clicks_across_clocks >= described_clicks
        and 20 * prompt_clicks < described_clicks as has_returns_by_another_clock
    from shares
)

select
    source,
    query_id,
    has_two_clocks,
    has_returns_by_another_clock
    or (has_two_clocks and 10 * (clicks_then_return + clicks_then_click) < described_clicks)
        as lacks_any_dwell,
    lost_clicks,
    cast(lost_clicks as {{ dialect().double }}) / nullif(lost_clicks + described_clicks, 0)
        as lost_share
from queries
where has_two_clocks or has_returns_by_another_clock or lost_clicks >= 5
