{{ config(materialized='ephemeral', enabled=has_input('ubi')) }}

-- One query id may serve several searches, and an event's own text may be absent or stale. So an
-- event keeps its text if a query record confirms it, and else takes that of the latest search.

with logged as (
    select * from {{ ref('judgments__stg_ubi_records') }}
    where record_type <> 'other'
),

pages as (
    select * from {{ ref('judgments__stg_ubi_pages') }}
),

lucene_days as (
    select * from {{ ref('judgments__stg_ubi_lucene_days') }}
),

records as (
    select
        logged.*,
        case when logged.record_type = 'query' and logged.fault is null then logged.user_query end
            as searched_text,
        coalesce(
            logged.page_offset,
            pages.pages_before * coalesce(logged.page_size, pages.likely_size),
            0
        ) as own_offset,
        logged.may_be_lucene_ids and lucene_days.has_lucene_ids as has_lucene_ids
    from logged
    left join pages
        on
            coalesce(logged.application, '') = pages.application
            and logged.user_query = pages.user_query
            and logged.page_number = pages.page_number
    left join lucene_days
        on
            coalesce(logged.application, '') = lucene_days.application
            and {{ day_of('logged.logged_at') }} = lucene_days.day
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
        ) as query,
        -- A hit list tells which page a result was on. Without one, the latest query record does.
        max(
            case
                when searched_text is not null and (hit_ids is null or has_lucene_ids)
                    then own_offset
            end
        ) over (partition by query_id, greatest(searches_so_far, 1)) as listless_offset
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
    has_lucene_ids,
    coalesce(nullif(own_offset, 0), listless_offset, 0) as page_offset,
    context,
    segment,
    query_type,
    sort,
    filters,
    -- Of the records of one page of one search, the first with hits stands for it.
    record_type = 'query' and fault is null and row_number() over (
        partition by query_id, searched_text, own_offset
        order by hit_ids is null, logged_at nulls last, hit_ids
    ) = 1 as is_first_copy,
    fault,
    detail
from linked
