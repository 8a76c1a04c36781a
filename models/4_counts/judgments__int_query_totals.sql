-- How often each query was asked, by at least how many users, and how its clicks ended. Days of
-- format 1 do not say the last, so `described_` figures are those of the other days.
{% if has_click_log() %}
with daily_queries as (
    select
        daily_queries.*,
        {{ pooled_id('daily_queries') }} as pooled_id,
        coalesce(days.is_in_window, false) as is_in_window
    from {{ ref('judgments__daily_queries') }} as daily_queries
    left join {{ ref('judgments__days') }} as days on daily_queries.day = days.day
    {{ join_aliases('daily_queries') }}
),

ever as (
    select
        pooled_id as query_id,
        {{ users_over_days() }} as users
    from daily_queries
    group by pooled_id
),

in_window as (
    select
        pooled_id as query_id,
        sum(requests) as requests,
        {{ users_over_days() }} as users,
        {{ searchers_over_days() }} as searchers,
        sum(no_result_requests) as no_result_requests,
        sum(case when clicked_requests is not null then requests end) as described_requests,
        sum(clicked_requests) as clicked_requests,
        sum(satisfied_requests) as satisfied_requests,
        sum(case when clicks_then_return is not null then clicks end) as described_clicks,
        sum(clicks_then_return) as clicks_then_return,
        sum(clicks_then_click) as clicks_then_click,
        sum(clicks_then_search) as clicks_then_search,
        sum(clicks_in_tabs) as clicks_in_tabs,
        sum(clicks_out_of_order) as clicks_out_of_order,
        sum(clicks_across_clocks) as clicks_across_clocks,
        sum(prompt_clicks) as prompt_clicks,
        sum(lost_clicks) as lost_clicks
    from daily_queries
    where is_in_window
    group by pooled_id
)

select
    {{ as_text("'clicks'") }} as source,
    ever.query_id,
    cast(coalesce(in_window.requests, 0) as bigint) as requests,
    cast(coalesce(in_window.users, 0) as bigint) as users,
    cast(ever.users as bigint) as users_ever,
    -- With the users whose search found nothing.
    cast(coalesce(greatest(in_window.users, in_window.searchers), 0) as bigint) as searchers,
    cast(coalesce(in_window.no_result_requests, 0) as bigint) as no_result_requests,
    cast(coalesce(in_window.described_requests, 0) as bigint) as described_requests,
    cast(coalesce(in_window.clicked_requests, 0) as bigint) as clicked_requests,
    cast(coalesce(in_window.satisfied_requests, 0) as bigint) as satisfied_requests,
    cast(coalesce(in_window.described_clicks, 0) as bigint) as described_clicks,
    cast(coalesce(in_window.clicks_then_return, 0) as bigint) as clicks_then_return,
    cast(coalesce(in_window.clicks_then_click, 0) as bigint) as clicks_then_click,
    cast(coalesce(in_window.clicks_then_search, 0) as bigint) as clicks_then_search,
    cast(coalesce(in_window.clicks_in_tabs, 0) as bigint) as clicks_in_tabs,
    cast(coalesce(in_window.clicks_out_of_order, 0) as bigint) as clicks_out_of_order,
    cast(coalesce(in_window.clicks_across_clocks, 0) as bigint) as clicks_across_clocks,
    cast(coalesce(in_window.prompt_clicks, 0) as bigint) as prompt_clicks,
    cast(coalesce(in_window.lost_clicks, 0) as bigint) as lost_clicks
from ever
left join in_window on ever.query_id = in_window.query_id
{% endif %}
{{ union_of_sources() }}
{% if has_input('retrievals') %}
select
    {{ as_text("'citations'") }} as source,
    {{ pooled_id('answers') }} as query_id,
    count(*) as requests,
    count(distinct answers.user_hash) as users,
    count(distinct answers.user_hash) as users_ever,
    count(distinct answers.user_hash) as searchers,
    cast(0 as bigint) as no_result_requests,
    cast(0 as bigint) as described_requests,
    cast(0 as bigint) as clicked_requests,
    cast(0 as bigint) as satisfied_requests,
    cast(0 as bigint) as described_clicks,
    cast(0 as bigint) as clicks_then_return,
    cast(0 as bigint) as clicks_then_click,
    cast(0 as bigint) as clicks_then_search,
    cast(0 as bigint) as clicks_in_tabs,
    cast(0 as bigint) as clicks_out_of_order,
    cast(0 as bigint) as clicks_across_clocks,
    cast(0 as bigint) as prompt_clicks,
    cast(0 as bigint) as lost_clicks
from {{ ref('judgments__int_answers') }} as answers
{{ join_aliases('answers') }}
where answers.outcome = 'used'
group by 2
{% endif %}
