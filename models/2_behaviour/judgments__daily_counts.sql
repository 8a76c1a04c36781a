{{ ledger('days') }}
-- depends_on: {{ ref('judgments__continuity') }}
{% set place = 'segment, page_offset, position, original_position' %}
with repeated_results as (
    select * from {{ ref('judgments__irregular_impressions') }}
    where outcome = 'used'
),

counted_requests as (
    select requests.* from {{ ref('judgments__requests') }} as requests
    where
        requests.outcome = 'used'
        and {{ is_recounted('requests.day') }} and {{ in_batch('requests.day') }}
),

clicked_results as (
    select clicked.* from {{ ref('judgments__clicked_results') }} as clicked
    where clicked.request_key in (select counted_requests.request_key from counted_requests)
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
        counted_requests.*,
        {{ user_bits('counted_requests.user_hash') }},
        click_depths.first_click,
        click_depths.lowest_click,
        click_depths.first_satisfied
    from counted_requests
    left join click_depths on counted_requests.request_key = click_depths.request_key
),

-- Showings and clicks pass through one join and one grouping, which keeps memory low. A click
-- knows its document only by key, and meets the id in its showing's group.
entries as (
    select
        {{ request_key('impressions') }} as request_key,
        impressions.doc_id,
        {{ dialect().fast_hash('impressions.doc_id') }} as doc_key,
        impressions.page_offset,
        impressions.position,
        coalesce(impressions.original_position, impressions.position) as original_position,
        true as is_as_logged,
        false as is_click,
        false as is_satisfied,
        false as is_success
    from {{ ref('judgments__stg_impressions') }} as impressions
    left join repeated_results
        on
            {{ request_key('impressions') }} = repeated_results.request_key
            and impressions.doc_id = repeated_results.doc_id
    where
        impressions.fault is null and repeated_results.doc_id is null
        and {{ is_read('impressions.shown_at') }} and {{ in_batch('impressions.shown_at') }}
    union all
    select
        request_key,
        doc_id,
        {{ dialect().fast_hash('doc_id') }} as doc_key,
        page_offset,
        position,
        coalesce(original_position, position) as original_position,
        false as is_as_logged,
        false as is_click,
        false as is_satisfied,
        false as is_success
    from repeated_results
    union all
    select
        request_key,
        null as doc_id,
        doc_key,
        page_offset,
        position,
        coalesce(original_position, position) as original_position,
        false as is_as_logged,
        true as is_click,
        satisfied_by is not null as is_satisfied,
        satisfied_by = 'success' as is_success
    from clicked_results
),

placed as (
    select
        requests.*,
        {% for name in ['position', 'original_position'] %}
        case
            when entries.is_as_logged then {{ list_position(name, 'entries', 'requests') }}
            else entries.{{ name }}
        end as {{ name }},
        {% endfor %}
        entries.doc_id,
        entries.doc_key,
        entries.page_offset,
        entries.is_click,
        entries.is_satisfied,
        entries.is_success
    from entries
    inner join requests on entries.request_key = requests.request_key
    where not entries.is_as_logged or entries.position + requests.position_shift >= 1
)

select
    day,
    query_id,
    min(doc_id) as doc_id,
    {{ place }},
    {% for name, condition in {
        'impressions': 'not is_click',
        'impressions_to_last_click': 'not is_click and position <= lowest_click',
        'impressions_after_satisfied': 'not is_click and position > first_satisfied',
        'impressions_after_click': 'not is_click and position > first_click',
        'clicks': 'is_click',
        'satisfied_clicks': 'is_satisfied',
        'successes': 'is_success',
        'clicks_after_click': 'is_click and position > first_click',
    }.items() %}
    cast({{ count_where(condition) }} as integer) as {{ name }},
    {% endfor %}
    {{ merged_users() }}
from placed
group by day, query_id, doc_key, {{ place }}
