{{ ledger('days') }}
-- depends_on: {{ ref('judgments__int_continuity') }}
-- One row per day, query, document and place: how often it was shown and clicked there, and how
-- those visits ended. These rows outlast the raw logs, and every grade is made from them.
{#- Each counter, and the condition under which a showing, or a clicked result, adds 1 to it.
    `first_click`, `lowest_click` and `first_satisfied` are positions in the same request. #}
{% set showing_counters = {
    'impressions': 'true',
    'impressions_to_last_click': 'position <= lowest_click',
    'impressions_after_satisfied': 'position > first_satisfied',
    'impressions_after_click': 'position > first_click',
    'impressions_pinned': 'placement is not null',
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
{% set of_request = 'requests.day, requests.query_id, %s as segment, users_a, users_b, '
    'first_click, lowest_click, first_satisfied'
    % ('requests.segment' if setting('segment_by') else "'all'") %}
with clicked_results as (
    select
        *,
        satisfied_by is not null as is_satisfied,
        case when unknown_because is null then ended_by end as known_end
    from {{ ref('judgments__int_clicked_results') }}
    where {{ is_recounted('day') }} and {{ in_batch('day') }}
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
        *,
        {{ user_bits('requests.user_hash') }}
    from {{ ref('judgments__int_requests') }} as requests
    left join click_depths using (request_key)
    where
        requests.outcome = 'used'
        and {{ is_recounted('requests.day') }} and {{ in_batch('requests.day') }}
),

-- One row per result shown in a used request. Most come straight from the log. An irregular
-- request, such as one that lists a result twice, has had its rows sorted out already.
placed as (
    select
        {{ of_request }},
        impressions.doc_id,
        impressions.page_offset,
        impressions.placement,
        {{ list_position('position', 'impressions') }} as position,
        {{ list_position('original_position', 'impressions') }} as original_position
    from {{ ref('judgments__stg_impressions') }} as impressions
    -- Given this test as a filter, DuckDB expects few rows, and holds them all for the last join.
    inner join requests
        on
            {{ fast_hash('impressions.request_id') }}
            = case when not requests.is_irregular then requests.request_id_key end
    where
        {{ is_sound() }} and {{ is_free() }}
        and {{ is_read('impressions.shown_at') }} and {{ in_batch('impressions.shown_at') }}
    union all
    select
        {{ of_request }},
        showings.doc_id,
        showings.page_offset,
        showings.placement,
        showings.position,
        showings.original_position
    from {{ ref('judgments__int_irregular_rows') }} as showings
    inner join requests using (request_key)
    where showings.outcome = 'used'
),

shown as (
    select
        day,
        query_id,
        doc_id,
        segment,
        page_offset,
        position,
        coalesce(original_position, position) as original_position,
        {{ counts_where(showing_counters) }},
        {{ merged_users() }}
    from placed
    group by 1, 2, 3, 4, 5, 6, 7
    -- A row that says "no results" has no position, and may share its request id with results.
    having count(position) > 0
),

-- Clicks are counted apart and joined last, so that the pass over the impressions carries little.
{% set cell = 'day, query_id, {}, segment, page_offset, position, {}' %}
clicked as (
    select
        {{ counts_where(click_counters) }},
        {{ fast_hash(cell.format('doc_key', 'coalesce(original_position, position)')) }} as cell_key
    from clicked_results
    inner join click_depths using (request_key)
    group by cell_key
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
        {{ fast_hash(cell.format(fast_hash('doc_id'), 'original_position')) }}
        = clicked.cell_key
{{ stored_in_order('shown.day, shown.query_id') }}
