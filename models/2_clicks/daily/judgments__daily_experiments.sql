{{ ledger('days') }}
-- depends_on: {{ ref('judgments__int_continuity') }}
-- One row per day, online test, arm and bucket of users. A keen user's searches go together, so
-- chance is measured between the buckets. Each user sets one bit of a mask, and no id is kept.
with searches as (
    -- An interleaved search has a row for each team.
    select
        requests.request_key,
        requests.day,
        requests.user_hash,
        requests.has_client,
        requests.outcome,
        shown.experiment,
        shown.team is not null as is_team,
        coalesce(shown.team, shown.ranker) as arm,
        count(clicks.doc_key) as clicks,
        count(distinct case when clicks.satisfied_by is not null then clicks.doc_key end)
            as satisfied,
        {{ count_where("clicks.satisfied_by = 'success'") }} as successes
    from {{ ref('judgments__stg_impressions') }} as shown
    inner join {{ ref('judgments__int_requests') }} as requests
        on {{ request_key('shown') }} = requests.request_key
    left join {{ ref('judgments__int_clicked_results') }} as clicks
        on
            requests.request_key = clicks.request_key
            and {{ fast_hash('shown.doc_id') }} = clicks.doc_key
    where
        shown.experiment is not null and requests.outcome in ('used', 'no_results')
        and requests.is_first_page
        and {{ is_read('shown.shown_at') }} and {{ is_recounted('requests.day') }}
    group by 1, 2, 3, 4, 5, 6, 7, 8
),

contests as (
    select
        *,
        {{ user_bits('user_hash') }},
        2 * satisfied > sum(satisfied) over (partition by request_key, is_team) as is_won
    from searches
)

select
    day,
    experiment,
    is_team,
    arm,
    user_hash % 256 as bucket,
    count(*) as searches,
    count(distinct user_hash) as users,
    {{ counts_where({
        'unnamed_searches': 'not has_client',
        'clicked_searches': 'clicks > 0',
        'satisfied_searches': 'satisfied > 0',
        'successful_searches': 'successes > 0',
        'no_result_searches': "outcome = 'no_results'",
        'won_searches': 'is_won',
    }) }},
    bit_or(users_a) as all_users,
    -- One user in 61, for tests so large that the first mask fills up.
    bit_or(case when users_b = 1 then users_a else 0 end) as some_users
from contests
group by 1, 2, 3, 4, 5
