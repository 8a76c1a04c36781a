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
        count(case when ended_by = 'return' then 1 end) as then_return,
        count(case when ended_by = 'click' and unknown_because is null then 1 end) as then_click,
        count(case when ended_by = 'search' and unknown_because is null then 1 end) as then_search,
        count(case when unknown_because = 'tab' then 1 end) as in_tabs,
        count(case when is_out_of_order then 1 end) as out_of_order,
        count(case when is_across_clocks then 1 end) as across_clocks,
        count(case when is_prompt then 1 end) as prompt,
        count(*) as clicks
    from {{ ref('judgments__int_clicked_results') }}
    group by day, query_id
),

clicked_requests as (
    select
        day,
        query_id,
        bool_or(satisfied_by is not null) as is_satisfied
    from {{ ref('judgments__int_clicked_results') }}
    group by request_key, day, query_id
),

answered as (
    select
        day,
        query_id,
        count(*) as clicked_requests,
        {{ count_where('is_satisfied') }} as satisfied_requests
    from clicked_requests
    group by day, query_id
),

set_aside as (
    select
        requests.day,
        requests.query_id,
        requests.outcome = 'no_results' as found_nothing,
        {{ user_bits('requests.user_hash') }}
    from {{ ref('judgments__int_requests') }} as requests
    where requests.outcome <> 'used' and {{ is_recounted('requests.day') }}
),

-- A query whose requests were all set aside has a row too, so that it is known to have been asked.
unanswered as (
    select
        day,
        query_id,
        {{ count_where('found_nothing') }} as requests,
        bit_or(case when found_nothing then users_a end) as users_a,
        bit_or(case when found_nothing then users_b end) as users_b
    from set_aside
    group by day, query_id
),

unused_actions as (
    {{ ref_or_empty('judgments__int_unused_actions', has_click_feed(),
        text='request_id doc_id outcome') }}
),

-- Clicks on documents that their request did not show, which may be shown ones under other ids.
lost as (
    select
        requests.day,
        requests.query_id,
        count(*) as clicks
    from (
        select distinct
            request_id,
            doc_id
        from unused_actions
        where outcome = 'document_not_shown'
    ) as strays
    inner join {{ ref('judgments__int_requests') }} as requests
        on {{ dialect().fast_hash('strays.request_id') }} = requests.request_id_key
    where requests.outcome = 'used'
    group by requests.day, requests.query_id
)

select
    coalesce(asked.day, unanswered.day) as day,
    coalesce(asked.query_id, unanswered.query_id) as query_id,
    coalesce(asked.requests, 0) as requests,
    coalesce(asked.users, 0) as users,
    coalesce(asked.unnamed_users, 0) as unnamed_users,
    coalesce(asked.users_a, 0) as users_a,
    coalesce(asked.users_b, 0) as users_b,
    asked.last_shown_at,
    coalesce(unanswered.requests, 0) as no_result_requests,
    coalesce(unanswered.users_a, 0) as no_result_users_a,
    coalesce(unanswered.users_b, 0) as no_result_users_b,
    coalesce(answered.clicked_requests, 0) as clicked_requests,
    coalesce(answered.satisfied_requests, 0) as satisfied_requests,
    coalesce(clicked.by_success, 0) as satisfied_by_success,
    coalesce(clicked.by_dwell, 0) as satisfied_by_dwell,
    coalesce(clicked.by_no_return, 0) as satisfied_by_no_return,
    coalesce(clicked.by_no_times, 0) as satisfied_by_no_times,
    coalesce(clicked.clicks_with_dwell, 0) as clicks_with_dwell,
    coalesce(clicked.clicks, 0) as clicks,
    coalesce(clicked.then_return, 0) as clicks_then_return,
    coalesce(clicked.then_click, 0) as clicks_then_click,
    coalesce(clicked.then_search, 0) as clicks_then_search,
    coalesce(clicked.in_tabs, 0) as clicks_in_tabs,
    coalesce(clicked.out_of_order, 0) as clicks_out_of_order,
    coalesce(clicked.across_clocks, 0) as clicks_across_clocks,
    coalesce(clicked.prompt, 0) as prompt_clicks,
    coalesce(lost.clicks, 0) as lost_clicks
from asked
full outer join unanswered on asked.day = unanswered.day and asked.query_id = unanswered.query_id
left join clicked on asked.day = clicked.day and asked.query_id = clicked.query_id
left join answered on asked.day = answered.day and asked.query_id = answered.query_id
left join lost on asked.day = lost.day and asked.query_id = lost.query_id
