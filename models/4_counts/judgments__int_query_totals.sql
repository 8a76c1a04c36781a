-- How often each query was asked, and by at least how many users.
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
    ) as bigint) as users_ever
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
    count(distinct user_hash) as users_ever
from {{ ref('judgments__int_answers') }}
where outcome = 'used'
group by query_id
{% endif %}
