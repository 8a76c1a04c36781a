{{ config(materialized='ephemeral') }}
-- One row: how the window's clicks ended, and so whether the site logs returns to the list. Where
-- it does, no return means that the user stayed. Where it does so only partly, that proves nothing.
with totals as (
    select
        cast(coalesce(sum(described_clicks), 0) as bigint) as described_clicks,
        cast(coalesce(sum(clicks_then_return), 0) as bigint) as clicks_then_return,
        cast(coalesce(sum(clicks_then_click), 0) as bigint) as clicks_then_click,
        cast(coalesce(sum(clicks_then_search), 0) as bigint) as clicks_then_search,
        cast(coalesce(sum(clicks_in_tabs), 0) as bigint) as clicks_in_tabs,
        cast(coalesce(sum(clicks_out_of_order), 0) as bigint) as clicks_out_of_order,
        cast(coalesce(sum(prompt_clicks), 0) as bigint) as prompt_clicks,
        cast(coalesce(sum(lost_clicks), 0) as bigint) as lost_clicks,
        cast(coalesce(sum(no_result_requests), 0) as bigint) as no_result_requests
    from {{ for_view(ref('judgments__int_query_totals')) }}
)

select
    *,
    case
        when clicks_then_return > clicks_then_click + clicks_then_search then 'yes'
        when 4 * clicks_then_return > clicks_then_click + clicks_then_search then 'partly'
        else 'no'
    end as returns_logged
from totals
