{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- Each request that its user followed with another query or a new first page, and whether there was
-- time to see it. Coarse clocks tie unrelated searches, and one page may send two at once. So a
-- quick successor counts if it looks like typing, or if it came within a second but not in the same
-- instant.
{% set micros, least_view = dialect().epoch_micros, setting('min_view_seconds') * 1000000 %}
with searches as (
    select
        request_key,
        query,
        shown_at,
        lead(query) over in_order as next_query,
        lead(is_first_page) over in_order as is_next_a_first_page,
        lead(shown_at) over in_order as next_at
    from {{ ref('judgments__int_logged_requests') }}
    where has_client and shown_at is not null
    window in_order as (
        partition by {{ dialect().fast_hash(
            'case when has_session then session_key else user_hash end, context') }}
        order by shown_at, length(query), {{ dialect().byte_order('request_id') }}
    )
),

replaced as (
    select
        *,
        {{ micros('next_at') }} - {{ micros('shown_at') }} as microseconds
    from searches
    where next_query <> query or (is_next_a_first_page and next_at < shown_at + interval '1' second)
)

select
    request_key,
    case when microseconds >= 2000000 then next_at end as replaced_at,
    microseconds < {{ least_view }} and (
        (left(next_query, length(query)) = query and next_query <> query)
        or (
            left(query, length(next_query)) = next_query and next_query <> query
            and microseconds > 0
        )
        or microseconds between 100000 and 999999
    ) and shown_at <> date_trunc('day', shown_at) as is_unseen
from replaced
