{{ config(enabled=has_click_log()) }}
{{ ledger('days') }}
-- depends_on: {{ ref('judgments__int_continuity') }}
-- How often each query was asked each day, by how many users, and why its clicks counted.
with by_user as (
    select
        requests.day,
        requests.query_id,
        {{ user_bits('requests.user_hash') }},
        count(*) as requests,
        bool_or(not requests.has_client) as is_unnamed,
        max(requests.shown_at) as last_shown_at
    from {{ ref('judgments__int_requests') }} as requests
    where requests.outcome = 'used' and {{ is_recounted('requests.day') }}
    group by requests.day, requests.query_id, requests.user_hash
),

asked as (
    select
        day,
        query_id,
        {{ total('requests') }} as requests,
        count(*) as users,
        -- Where nobody is named, a request is a user, and no other day has the same one.
        {{ count_where('is_unnamed') }} as unnamed_users,
        {{ merged_users() }},
        max(last_shown_at) as last_shown_at
    from by_user
    group by day, query_id
),

clicked as (
    select
        day,
        query_id,
        count(case when satisfied_by = 'success' then 1 end) as by_success,
        count(case when satisfied_by = 'dwell' then 1 end) as by_dwell,
        count(case when satisfied_by = 'no_return' then 1 end) as by_no_return,
        count(case when satisfied_by = 'no_times' then 1 end) as by_no_times,
        count(dwell_seconds) as clicks_with_dwell,
        count(*) as clicks
    from {{ ref('judgments__int_clicked_results') }}
    group by day, query_id
)

select
    asked.*,
    coalesce(clicked.by_success, 0) as satisfied_by_success,
    coalesce(clicked.by_dwell, 0) as satisfied_by_dwell,
    coalesce(clicked.by_no_return, 0) as satisfied_by_no_return,
    coalesce(clicked.by_no_times, 0) as satisfied_by_no_times,
    coalesce(clicked.clicks_with_dwell, 0) as clicks_with_dwell,
    coalesce(clicked.clicks, 0) as clicks
from asked
left join clicked on asked.day = clicked.day and asked.query_id = clicked.query_id
