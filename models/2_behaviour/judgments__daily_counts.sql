{{ ledger('days') }}
{% set keys = 'day, query_id, doc_id, segment, page_offset, position, original_position' %}
with impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
    where fault is null and {{ is_read('shown_at') }}
),

repeated_results as (
    select * from {{ ref('judgments__irregular_impressions') }}
    where outcome = 'used'
),

click_depths as (
    select
        request_key,
        min(position) as first_click,
        max(position) as lowest_click,
        min(case when satisfied_by is not null then position end) as first_satisfied
    from {{ ref('judgments__clicked_results') }}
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
        {{ user_bits('requests.user_hash') }},
        click_depths.first_click,
        click_depths.lowest_click,
        click_depths.first_satisfied
    from {{ ref('judgments__requests') }} as requests
    left join click_depths on requests.request_key = click_depths.request_key
    where requests.outcome = 'used' and {{ is_recounted('requests.day') }}
),

showings as (
    select
        requests.*,
        impressions.doc_id,
        impressions.page_offset,
        {{ list_position('position', 'impressions', 'requests') }} as position,
        coalesce(
            {{ list_position('original_position', 'impressions', 'requests') }},
            {{ list_position('position', 'impressions', 'requests') }}
        ) as original_position
    from impressions
    inner join requests on {{ request_key('impressions') }} = requests.request_key
    left join repeated_results
        on
            requests.request_key = repeated_results.request_key
            and impressions.doc_id = repeated_results.doc_id
    where repeated_results.doc_id is null and impressions.position + requests.position_shift >= 1
    union all
    select
        requests.*,
        repeated_results.doc_id,
        repeated_results.page_offset,
        repeated_results.position,
        coalesce(repeated_results.original_position, repeated_results.position) as original_position
    from repeated_results
    inner join requests on repeated_results.request_key = requests.request_key
),

shown as (
    select
        {{ keys }},
        count(*) as impressions,
        count(case when position <= lowest_click then 1 end) as impressions_to_last_click,
        count(case when position > first_satisfied then 1 end) as impressions_after_satisfied,
        count(case when position > first_click then 1 end) as impressions_after_click,
        {{ merged_users() }}
    from showings
    group by {{ keys }}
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
        count(*) as clicks,
        count(clicked_results.satisfied_by) as satisfied_clicks,
        {{ count_where("clicked_results.satisfied_by = 'success'") }} as successes,
        {{ count_where('clicked_results.position > requests.first_click') }} as clicks_after_click
    from {{ ref('judgments__clicked_results') }} as clicked_results
    inner join requests on clicked_results.request_key = requests.request_key
    group by 1, 2, 3, 4, 5, 6, 7
)

select
    {{ keys }},
    cast(shown.impressions as integer) as impressions,
    cast(shown.impressions_to_last_click as integer) as impressions_to_last_click,
    cast(shown.impressions_after_satisfied as integer) as impressions_after_satisfied,
    cast(shown.impressions_after_click as integer) as impressions_after_click,
    {% for name in ['clicks', 'satisfied_clicks', 'successes', 'clicks_after_click'] %}
    cast(coalesce(clicked.{{ name }}, 0) as integer) as {{ name }},
    {% endfor %}
    shown.users_a,
    shown.users_b
from shown
left join clicked using ({{ keys }})
