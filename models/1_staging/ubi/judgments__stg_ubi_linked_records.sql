{{ config(materialized='ephemeral', enabled=has_input('ubi')) }}

-- One query id may serve several searches, and an event's own text may be absent or stale. So an
-- event keeps its text if a query record confirms it, and else takes that of the latest search.

with records as (
    select
        *,
        case when record_type = 'query' and fault is null then user_query end as searched_text
    from {{ ref('judgments__stg_ubi_records') }}
    where record_type <> 'other'
),

timeline as (
    select
        *,
        count(searched_text) over (
            partition by query_id
            order by logged_at nulls first, searched_text nulls last
            rows between unbounded preceding and current row
        ) as searches_so_far,
        max(searched_text) over (partition by query_id, user_query) as confirmed_text
    from records
),

linked as (
    select
        *,
        coalesce(
            confirmed_text,
            max(searched_text) over (partition by query_id, greatest(searches_so_far, 1)),
            user_query,
            max(user_query) over (partition by query_id)
        ) as query
    from timeline
)

select
    record_type,
    query_id,
    query,
    logged_at,
    client_id,
    session_id,
    application,
    doc_id,
    ordinal,
    hit_ids,
    page_offset,
    context,
    segment,
    query_type,
    sort,
    filters,
    -- Of the records of one page of one search, the first with hits stands for it.
    record_type = 'query' and fault is null and row_number() over (
        partition by query_id, searched_text, page_offset
        order by hit_ids is null, logged_at nulls last, hit_ids
    ) = 1 as is_first_copy,
    fault,
    detail
from linked
