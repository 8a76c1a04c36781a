{{ ledger('days') }}
with days as (
    select * from {{ ref('judgments__days') }}
),

marked as (
    select
        *,
        {{ user_bits('user_hash') }}
    from {{ ref('judgments__requests') }}
    where outcome = 'used'
),

asked as (
    select
        day,
        query_id,
        count(*) as requests,
        count(distinct user_hash) as users,
        -- Where nobody is named, a request is a user, and no other day has the same one.
        count(distinct case when not has_client then user_hash end) as unnamed_users,
        {{ merged_users() }},
        max(shown_at) as last_shown_at
    from marked
    group by day, query_id
),

clicked as (
    select
        requests.day,
        requests.query_id,
        {% set reasons = ['success', 'dwell', 'no_return', 'no_times'] %}
        {% for reason in reasons %}
        {{ count_where("clicked_results.satisfied_by = '" ~ reason ~ "'") }} as by_{{ reason }},
        {% endfor %}
        count(clicked_results.dwell_seconds) as clicks_with_dwell,
        count(*) as clicks
    from {{ ref('judgments__clicked_results') }} as clicked_results
    inner join {{ ref('judgments__requests') }} as requests
        on clicked_results.request_key = requests.request_key
    group by requests.day, requests.query_id
)

select
    asked.*,
    {% for reason in reasons %}
    coalesce(clicked.by_{{ reason }}, 0) as satisfied_by_{{ reason }},
    {% endfor %}
    coalesce(clicked.clicks_with_dwell, 0) as clicks_with_dwell,
    coalesce(clicked.clicks, 0) as clicks
from asked
inner join days on asked.day = days.day and days.is_recounted
left join clicked on asked.day = clicked.day and asked.query_id = clicked.query_id
