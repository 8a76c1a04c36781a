-- How often each query was asked, by at least how many users, and how its clicks ended. Days of
-- format 1 do not say the last, so `described_clicks` are the clicks of the other days.
{% if has_click_log() %}
with daily_queries as (
    select
        daily_queries.*,
        coalesce(days.is_in_window, false) as is_in_window
    from {{ ref('judgments__daily_queries') }} as daily_queries
    left join {{ ref('judgments__days') }} as days on daily_queries.day = days.day
),

by_span as (
    select
        query_id,
        is_in_window,
        sum(requests) as requests,
        sum(case when clicks_then_return is not null then clicks end) as described_clicks,
        sum(clicks_then_return) as clicks_then_return,
        sum(clicks_then_click) as clicks_then_click,
        sum(clicks_then_search) as clicks_then_search,
        sum(clicks_in_tabs) as clicks_in_tabs,
        sum(clicks_out_of_order) as clicks_out_of_order,
        sum(clicks_across_clocks) as clicks_across_clocks,
        sum(prompt_clicks) as prompt_clicks,
        sum(lost_clicks) as lost_clicks,
        sum(no_result_requests) as no_result_requests,
        max(users) as users,
        sum(unnamed_users) as unnamed_users,
        bit_or(users_a) as user_mask_63,
        bit_or(users_b) as user_mask_61
    from daily_queries
    group by query_id, is_in_window
)

-- Each of the three counts of users can only err low, so the largest is taken.
select
    {{ as_text("'clicks'") }} as source,
    query_id,
    cast(coalesce(sum(case when is_in_window then requests end), 0) as bigint) as requests,
    cast(max(case
        when not is_in_window then 0
        else greatest({{ users_in('user_mask_63', 'user_mask_61') }}, users, unnamed_users)
    end) as bigint) as users,
    cast(greatest(
        {{ users_in('bit_or(user_mask_63)', 'bit_or(user_mask_61)') }},
        max(users),
        sum(unnamed_users)
    ) as bigint) as users_ever,
    cast(coalesce(sum(case when is_in_window then described_clicks end), 0) as bigint)
        as described_clicks,
    cast(coalesce(sum(case when is_in_window then clicks_then_return end), 0) as bigint)
        as clicks_then_return,
    cast(coalesce(sum(case when is_in_window then clicks_then_click end), 0) as bigint)
        as clicks_then_click,
    cast(coalesce(sum(case when is_in_window then clicks_then_search end), 0) as bigint)
        as clicks_then_search,
    cast(coalesce(sum(case when is_in_window then clicks_in_tabs end), 0) as bigint)
        as clicks_in_tabs,
    cast(coalesce(sum(case when is_in_window then clicks_out_of_order end), 0) as bigint)
        as clicks_out_of_order,
    cast(coalesce(sum(case when is_in_window then clicks_across_clocks end), 0) as bigint)
        as clicks_across_clocks,
    cast(coalesce(sum(case when is_in_window then prompt_clicks end), 0) as bigint)
        as prompt_clicks,
    cast(coalesce(sum(case when is_in_window then lost_clicks end), 0) as bigint)
        as lost_clicks,
    cast(coalesce(sum(case when is_in_window then no_result_requests end), 0) as bigint)
        as no_result_requests
from by_span
group by query_id
{% endif %}
{{ union_of_sources() }}
{% if has_input('retrievals') %}
select
    {{ as_text("'citations'") }} as source,
    query_id,
    count(*) as requests,
    count(distinct user_hash) as users,
    count(distinct user_hash) as users_ever,
    cast(0 as bigint) as described_clicks,
    cast(0 as bigint) as clicks_then_return,
    cast(0 as bigint) as clicks_then_click,
    cast(0 as bigint) as clicks_then_search,
    cast(0 as bigint) as clicks_in_tabs,
    cast(0 as bigint) as clicks_out_of_order,
    cast(0 as bigint) as clicks_across_clocks,
    cast(0 as bigint) as prompt_clicks,
    cast(0 as bigint) as lost_clicks,
    cast(0 as bigint) as no_result_requests
from {{ ref('judgments__int_answers') }}
where outcome = 'used'
group by query_id
{% endif %}
