{{ ledger('days') }}
{% set keys = 'day, query_id, doc_id, segment, page_offset, position, original_position' %}
with impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
    where fault is null and {{ is_read('shown_at') }}
),

unused_impressions as (
    select * from {{ ref('judgments__unused_impressions') }}
),

clicked_results as (
    select * from {{ ref('judgments__clicked_results') }}
),

click_depths as (
    select
        request_key,
        min(position) as first_click,
        max(position) as lowest_click,
        min(case when satisfied_by is not null then position end) as first_satisfied
    from clicked_results
    group by request_key
),

requests as (
    select
        requests.request_key,
        requests.day,
        requests.query_id,
        requests.segment,
        requests.position_shift,
        requests.counts_per_page,
        requests.user_hash,
        click_depths.first_click,
        click_depths.lowest_click,
        click_depths.first_satisfied
    from {{ ref('judgments__requests') }} as requests
    left join click_depths on requests.request_key = click_depths.request_key
    where
        requests.outcome = 'used'
        and requests.day in (
            select days.day from {{ ref('judgments__days') }} as days
            where days.is_recounted
        )
),

-- Identical rows cannot be told apart, so a duplicate is counted and then taken off again.
showings as (
    select
        requests.*,
        impressions.doc_id,
        impressions.page_offset,
        {{ list_position('position', 'impressions', 'requests') }} as position,
        {{ list_position('original_position', 'impressions', 'requests') }} as ranked_at,
        1 as sign
    from impressions
    inner join requests on {{ request_key('impressions') }} = requests.request_key
    union all
    select
        requests.*,
        unused_impressions.doc_id,
        unused_impressions.page_offset,
        unused_impressions.position,
        unused_impressions.original_position as ranked_at,
        -1 as sign
    from unused_impressions
    inner join requests on unused_impressions.request_key = requests.request_key
),

marked as (
    select
        *,
        coalesce(ranked_at, position) as original_position,
        {{ user_bits('user_hash') }}
    from showings
),

shown as (
    select
        {{ keys }},
        sum(sign) as impressions,
        sum(case when position <= lowest_click then sign else 0 end) as impressions_to_last_click,
        sum(case when position > first_satisfied then sign else 0 end) as impressions_after_satisfied,
        sum(case when position > first_click then sign else 0 end) as impressions_after_click,
        {{ merged_users('marked') }}
    from marked
    group by {{ keys }}
    having sum(sign) > 0
),

clicked as (
    select
        requests.day,
        requests.query_id,
        clicked_results.doc_id,
        requests.segment,
        clicked_results.page_offset,
        clicked_results.position,
        coalesce(clicked_results.original_position, clicked_results.position) as original_position,
        {% set satisfied = 'clicked_results.satisfied_by is not null' %}
        {% set click_counts = {
            'clicks': 'true',
            'satisfied_clicks': satisfied,
            'successes': "clicked_results.satisfied_by = 'success'",
            'clicks_after_click': 'clicked_results.position > requests.first_click',
        } %}
        {% for name, condition in click_counts.items() %}
        sum(case when {{ condition }} then 1 else 0 end) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from clicked_results
    inner join requests on clicked_results.request_key = requests.request_key
    group by 1, 2, 3, 4, 5, 6, 7
)

select
    {{ keys }},
    cast(shown.impressions as integer) as impressions,
    cast(shown.impressions_to_last_click as integer) as impressions_to_last_click,
    cast(shown.impressions_after_satisfied as integer) as impressions_after_satisfied,
    cast(shown.impressions_after_click as integer) as impressions_after_click,
    {% for name in click_counts %}
    cast(coalesce(clicked.{{ name }}, 0) as integer) as {{ name }},
    {% endfor %}
    shown.users_a,
    shown.users_b
from shown
left join clicked using ({{ keys }})
