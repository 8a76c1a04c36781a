{{ ledger('days') }}
-- depends_on: {{ ref('judgments__continuity') }}
{% set reasons = ['success', 'dwell', 'no_return', 'no_times'] %}
with askers as (
    select
        requests.day,
        requests.query_id,
        {{ user_bits('requests.user_hash') }},
        count(*) as requests,
        bool_or(not requests.has_client) as is_unnamed,
        max(requests.shown_at) as last_shown_at
    from {{ ref('judgments__requests') }} as requests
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
    from askers
    group by day, query_id
),

clicked as (
    select
        requests.day,
        requests.query_id,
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
left join clicked on asked.day = clicked.day and asked.query_id = clicked.query_id
