with daily_queries as (
    select * from {{ ref('judgments__daily_queries') }}
),

days as (
    select * from {{ ref('judgments__days') }}
),

-- Each of the three counts of users can only err low, so the largest is taken.
{% for span in ['in_window', 'ever'] %}
{{ span }} as (
    select
        daily_queries.query_id,
        {{ total('daily_queries.requests') }} as requests,
        cast(greatest(
            {{ users_at_least('daily_queries') }},
            max(daily_queries.users),
            {{ total('daily_queries.unnamed_users') }}
        ) as bigint) as users
    from daily_queries
    {% if span == 'in_window' %}
    inner join days on daily_queries.day = days.day and days.is_in_window
    {% endif %}
    group by daily_queries.query_id
){{ ',' if not loop.last }}
{% endfor %}

select
    {{ as_text("'clicks'") }} as source,
    ever.query_id,
    coalesce(in_window.requests, 0) as requests,
    coalesce(in_window.users, 0) as users,
    greatest(ever.users, coalesce(in_window.users, 0)) as users_ever
from ever
left join in_window on ever.query_id = in_window.query_id
union all
select
    'citations' as source,
    query_id,
    count(*) as requests,
    count(distinct user_hash) as users,
    count(distinct user_hash) as users_ever
from {{ ref('judgments__answers') }}
where outcome = 'used'
group by query_id
