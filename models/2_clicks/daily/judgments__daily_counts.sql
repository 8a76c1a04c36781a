{{ config(enabled=has_click_log()) }}
{{ ledger('days') }}
-- depends_on: {{ ref('judgments__int_continuity') }}
-- One row per day, query, document and place: how often it was shown and clicked there, and how
-- those visits ended. These rows outlast the raw logs, and every grade is made from them.
{% set showing_counters = {
    'impressions': 'true',
    'impressions_to_last_click': 'position <= lowest_click',
    'impressions_after_satisfied': 'position > first_satisfied',
    'impressions_after_click': 'position > first_click',
} %}
{% set click_counters = {
    'clicks': 'true',
    'satisfied_clicks': 'is_satisfied',
    'successes': "satisfied_by = 'success'",
    'clicks_after_click': 'position > first_click',
    'clicks_then_return': "known_end = 'return'",
    'satisfied_then_return': "known_end = 'return' and is_satisfied",
    'clicks_then_click': "known_end = 'click'",
    'satisfied_then_click': "known_end = 'click' and is_satisfied",
    'clicks_then_search': "known_end = 'search'",
    'satisfied_then_search': "known_end = 'search' and is_satisfied",
    'clicks_then_nothing': "known_end = 'nothing'",
    'sole_clicks': 'first_click = lowest_click',
    'stray_successes': 'has_stray_success',
} %}
{% set segment = 'requests.segment' if setting('segment_by') else "'all'" %}
with clicked_results as (
    select
        *,
        satisfied_by is not null as is_satisfied,
        case when unknown_because is null then ended_by end as known_end
    from {{ ref('judgments__int_clicked_results') }}
    where {{ in_batch('day') }}
),

click_depths as (
    select
        request_key,
        min(position) as first_click,
        max(position) as lowest_click,
        min(case when is_satisfied then position end) as first_satisfied
    from clicked_results
    group by request_key
),

requests as (
    select
        requests.*,
        {{ user_bits('requests.user_hash') }},
        click_depths.first_click,
        click_depths.lowest_click,
        click_depths.first_satisfied
    from {{ ref('judgments__int_requests') }} as requests
    left join click_depths on requests.request_key = click_depths.request_key
    where
        requests.outcome = 'used'
        and {{ is_recounted('requests.day') }} and {{ in_batch('requests.day') }}
),

deduplicated as (
    select * from {{ ref('judgments__int_irregular_impressions') }}
    where outcome = 'used' and {{ in_batch('day') }}
),

-- A request that repeats a result is counted from its irregular rows, which are placed already.
-- It takes a negative key there, so that its rows as they were logged find no request.
showings as (
    select
        {{ request_key('impressions') }} as request_key,
        impressions.doc_id,
        impressions.page_offset,
        impressions.position,
        coalesce(impressions.original_position, impressions.position) as original_position
    from {{ ref('judgments__stg_impressions') }} as impressions
    where
        {{ is_sound('impressions') }}
        and {{ is_read('impressions.shown_at') }} and {{ in_batch('impressions.shown_at') }}
    union all
    select
        -1 - request_key as request_key,
        doc_id,
        page_offset,
        position,
        coalesce(original_position, position) as original_position
    from deduplicated
),

repeating as (
    select distinct request_key from deduplicated
),

lists as (
    select
        coalesce(-1 - repeating.request_key, requests.request_key) as request_key,
        case when repeating.request_key is null then requests.position_shift else 0 end
            as position_shift,
        repeating.request_key is null and requests.counts_per_page as counts_per_page,
        requests.day,
        requests.query_id,
        requests.segment,
        requests.users_a,
        requests.users_b,
        requests.first_click,
        requests.lowest_click,
        requests.first_satisfied
    from requests
    left join repeating on requests.request_key = repeating.request_key
),

placed as (
    select
        requests.day,
        requests.query_id,
        showings.doc_id,
        {{ segment }} as segment,
        showings.page_offset,
        {{ list_position('position', 'showings', 'requests') }} as position,
        {{ list_position('original_position', 'showings', 'requests') }} as original_position,
        requests.users_a,
        requests.users_b,
        requests.first_click,
        requests.lowest_click,
        requests.first_satisfied
    from showings
    inner join lists as requests on showings.request_key = requests.request_key
),

shown as (
    select
        day,
        query_id,
        doc_id,
        segment,
        page_offset,
        position,
        original_position,
        {% for name, condition in showing_counters.items() %}
        {{ count_where(condition) }} as {{ name }},
        {% endfor %}
        {{ merged_users() }}
    from placed
    group by 1, 2, 3, 4, 5, 6, 7
),

-- Clicks are counted apart and joined last, so that the pass over the impressions carries little.
{% set cell = 'day, query_id, {}, segment, page_offset, position, {}' %}
clicked as (
    select
        {{ dialect().fast_hash(cell.format('doc_key', 'coalesce(original_position, position)')) }}
            as cell_key,
        {% for name, condition in click_counters.items() %}
        {{ count_where(condition) }} as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from clicked_results
    inner join click_depths using (request_key)
    group by 1
)

select
    shown.day,
    shown.query_id,
    shown.doc_id,
    shown.segment,
    shown.page_offset,
    shown.position,
    shown.original_position,
    {% for name in showing_counters %}
    cast(shown.{{ name }} as integer) as {{ name }},
    {% endfor %}
    {% for name in click_counters %}
    cast(coalesce(clicked.{{ name }}, 0) as integer) as {{ name }},
    {% endfor %}
    shown.users_a,
    shown.users_b
from shown
left join clicked
    on
        {{ dialect().fast_hash(cell.format(dialect().fast_hash('doc_id'), 'original_position')) }}
        = clicked.cell_key
where shown.position >= 1
{{ stored_in_order('shown.day, shown.query_id') }}
