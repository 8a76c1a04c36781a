{{ config(materialized='ephemeral', enabled=has_input('ubi')) }}

-- A page number says neither where the numbering starts nor how long a page is. The application's
-- other searches tell both.

with queries as (
    select
        coalesce(application, '') as application,
        user_query,
        page_number,
        count(*) as searches,
        max(nullif(hits, 0)) as hits
    from {{ ref('judgments__stg_ubi_records') }}
    where record_type = 'query' and fault is null
    group by 1, 2, 3
),

-- The first page is asked for more often than the second.
numbered as (
    select
        *,
        case
            when
                sum(case page_number when 0 then searches when 1 then -searches end) over (
                    partition by application
                ) >= 0
                then 0
            else 1
        end as first_page
    from queries
),

-- A page that has another after it is full. Ten is the engine's own default.
sized as (
    select
        *,
        coalesce(
            max(case when coalesce(page_number, 0) <= first_page then hits end) over (
                partition by application, user_query
            ),
            max(hits) over (partition by application),
            10
        ) as likely_size
    from numbered
)

select
    application,
    user_query,
    page_number,
    greatest(page_number - first_page, 0) as pages_before,
    cast(likely_size as integer) as likely_size
from sized
