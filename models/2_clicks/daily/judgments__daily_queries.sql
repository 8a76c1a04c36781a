{{ ledger('days') }}
-- depends_on: {{ ref('judgments__int_continuity') }}
-- One row per day and query: how often it was asked, by how many users, and why its clicks counted.
{% set click_counters = {
    'satisfied_by_success': "satisfied_by = 'success'",
    'satisfied_by_dwell': "satisfied_by = 'dwell'",
    'satisfied_by_no_return': "satisfied_by = 'no_return'",
    'satisfied_by_no_times': "satisfied_by = 'no_times'",
    'clicks_with_dwell': 'dwell_seconds is not null',
    'clicks': 'true',
    'clicks_then_return': "ended_by = 'return'",
    'clicks_then_click': "ended_by = 'click' and unknown_because is null",
    'clicks_then_search': "ended_by = 'search' and unknown_because is null",
    'clicks_in_tabs': "unknown_because = 'tab'",
    'clicks_out_of_order': 'is_out_of_order',
    'clicks_across_clocks': 'is_across_clocks',
    'prompt_clicks': 'is_prompt',
} %}
with by_user as (
    select
        day,
        query_id,
        {{ user_bits('user_hash') }},
        count(case when outcome = 'used' then 1 end) as requests,
        count(case when outcome = 'no_results' then 1 end) as no_result_requests,
        bool_or(outcome = 'used' and not has_client) as is_unnamed,
        max(case when outcome = 'used' then shown_at end) as last_shown_at
    from {{ ref('judgments__int_requests') }}
    where {{ is_recounted('day') }}
    group by day, query_id, user_hash
),

-- A query whose requests were all set aside has a row too, so that it is known to have been asked.
asked as (
    select
        day,
        query_id,
        {% for prefix in ['', 'no_result_'] %}
        {{ total(prefix ~ 'requests') }} as {{ prefix }}requests,
        bit_or(case when {{ prefix }}requests > 0 then users_a else 0 end) as {{ prefix }}users_a,
        bit_or(case when {{ prefix }}requests > 0 then users_b else 0 end) as {{ prefix }}users_b,
        {% endfor %}
        count(case when requests > 0 then 1 end) as users,
        -- Where nobody is named, a request is a user, and no other day has the same one.
        count(case when is_unnamed then 1 end) as unnamed_users,
        max(last_shown_at) as last_shown_at
    from by_user
    group by day, query_id
),

clicked as (
    select
        {{ counts_where(click_counters) }},
        day,
        query_id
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
        from {{ ref('judgments__int_irregular_rows') }}
        where outcome = 'document_not_shown'
    ) as strays
    inner join {{ ref('judgments__int_requests') }} as requests
        on {{ fast_hash('strays.request_id') }} = requests.request_id_key
    where requests.outcome = 'used'
    group by requests.day, requests.query_id
)

select
    asked.*,
    coalesce(answered.clicked_requests, 0) as clicked_requests,
    coalesce(answered.satisfied_requests, 0) as satisfied_requests,
    {% for name in click_counters %}
    coalesce(clicked.{{ name }}, 0) as {{ name }},
    {% endfor %}
    coalesce(lost.clicks, 0) as lost_clicks
from asked
left join clicked using (day, query_id)
left join answered using (day, query_id)
left join lost using (day, query_id)
