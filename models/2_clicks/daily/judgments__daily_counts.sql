{{ config(enabled=has_click_log()) }}
{{ ledger('days') }}
-- depends_on: {{ ref('judgments__int_continuity') }}
-- How often each result was shown and clicked, by day and place. Clicks are counted apart and
-- joined at the end, so that the pass over the impressions carries as little as it can.
{% set segment = 'requests.segment' if setting('segment_by') else as_text("'all'") %}
with clicked_results as (
    select
        *,
        case when unknown_because is null then ended_by end as known_end
    from {{ ref('judgments__int_clicked_results') }}
    where {{ in_batch('day') }}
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
        count(*) as impressions,
        count(case when position <= lowest_click then 1 end) as impressions_to_last_click,
        count(case when position > first_satisfied then 1 end) as impressions_after_satisfied,
        count(case when position > first_click then 1 end) as impressions_after_click,
        bit_or(users_a) as users_a,
        bit_or(users_b) as users_b
    from placed
    group by 1, 2, 3, 4, 5, 6, 7
),

{% set cell = 'day, query_id, {}, segment, page_offset, position, {}' %}
clicked as (
    select
        {{ dialect().fast_hash(cell.format('doc_key', 'coalesce(original_position, position)')) }}
            as cell_key,
        count(*) as clicks,
        count(results.satisfied_by) as satisfied_clicks,
        count(case when results.satisfied_by = 'success' then 1 end) as successes,
        count(case when results.known_end = 'return' then 1 end) as clicks_then_return,
        count(case when results.known_end = 'return' then results.satisfied_by end)
            as satisfied_then_return,
        count(case when results.known_end = 'click' then 1 end) as clicks_then_click,
        count(case when results.known_end = 'click' then results.satisfied_by end)
            as satisfied_then_click,
        count(case when results.known_end = 'search' then 1 end) as clicks_then_search,
        count(case when results.known_end = 'search' then results.satisfied_by end)
            as satisfied_then_search,
        count(case when results.known_end = 'nothing' then 1 end) as clicks_then_nothing,
        count(case when click_depths.first_click = click_depths.lowest_click then 1 end)
            as sole_clicks,
        count(case when results.has_stray_success then 1 end) as stray_successes,
        count(case when results.position > click_depths.first_click then 1 end)
            as clicks_after_click
    from clicked_results as results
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
    cast(shown.impressions as integer) as impressions,
    cast(shown.impressions_to_last_click as integer) as impressions_to_last_click,
    cast(shown.impressions_after_satisfied as integer) as impressions_after_satisfied,
    cast(shown.impressions_after_click as integer) as impressions_after_click,
    cast(coalesce(clicked.clicks, 0) as integer) as clicks,
    cast(coalesce(clicked.satisfied_clicks, 0) as integer) as satisfied_clicks,
    cast(coalesce(clicked.successes, 0) as integer) as successes,
    cast(coalesce(clicked.clicks_after_click, 0) as integer) as clicks_after_click,
    cast(coalesce(clicked.clicks_then_return, 0) as integer) as clicks_then_return,
    cast(coalesce(clicked.satisfied_then_return, 0) as integer) as satisfied_then_return,
    cast(coalesce(clicked.clicks_then_click, 0) as integer) as clicks_then_click,
    cast(coalesce(clicked.satisfied_then_click, 0) as integer) as satisfied_then_click,
    cast(coalesce(clicked.clicks_then_search, 0) as integer) as clicks_then_search,
    cast(coalesce(clicked.satisfied_then_search, 0) as integer) as satisfied_then_search,
    cast(coalesce(clicked.clicks_then_nothing, 0) as integer) as clicks_then_nothing,
    cast(coalesce(clicked.sole_clicks, 0) as integer) as sole_clicks,
    cast(coalesce(clicked.stray_successes, 0) as integer) as stray_successes,
    shown.users_a,
    shown.users_b
from shown
left join clicked
    on
        {{ dialect().fast_hash(cell.format(dialect().fast_hash('doc_id'), 'original_position')) }}
        = clicked.cell_key
where shown.position >= 1
{{ stored_in_order('shown.day, shown.query_id') }}
