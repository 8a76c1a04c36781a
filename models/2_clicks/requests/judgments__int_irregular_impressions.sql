{{ config(enabled=has_click_log()) }}
{{ scratch() }}
-- Nearly all requests are regular, so only the others are looked at row by row. One row per
-- impression that is set aside, and per showing of a request in which a result was repeated.
with requests as (
    select * from {{ ref('judgments__int_requests') }}
    where is_irregular
),

irregular_ids as (
    select distinct request_id_key from requests
),

-- The id alone is the cheaper test, so it comes first.
impressions as (
    select logged.*
    from {{ ref('judgments__stg_impressions') }} as logged
    left join irregular_ids
        on {{ dialect().fast_hash('logged.request_id') }} = irregular_ids.request_id_key
    where
        {{ is_read('logged.shown_at') }}
        and (logged.fault is not null or irregular_ids.request_id_key is not null)
),

irregular as (
    select
        impressions.input,
        impressions.is_record,
        impressions.request_id,
        impressions.doc_id,
        impressions.page_offset,
        {{ list_position('position', 'impressions', 'requests') }} as position,
        {{ list_position('original_position', 'impressions', 'requests') }} as original_position,
        requests.request_key,
        requests.query_id,
        {{ day_of('impressions.shown_at') }} as day,
        impressions.shown_at,
        impressions.detail,
        case when requests.request_key is null then impressions.query end as unplaced_query,
        case
            when impressions.fault is not null then impressions.fault
            when requests.outcome <> 'used' then requests.outcome
            when impressions.position + requests.position_shift < 1 then 'bad_position'
        end as reason
    from impressions
    left join requests on {{ request_key('impressions') }} = requests.request_key
    where impressions.fault is not null or requests.request_key is not null
),

repeated as (
    select distinct request_key from (
        select request_key
        from irregular
        where reason is null
        group by request_key, doc_id
        having count(*) > 1
    ) as results
),

-- The highest showing of a result is the one that counts.
showings as (
    select
        irregular.*,
        row_number() over (
            partition by irregular.request_key, irregular.doc_id
            order by
                irregular.position asc,
                irregular.page_offset asc,
                irregular.original_position asc nulls last,
                irregular.is_record desc
        ) as showing
    from irregular
    inner join repeated on irregular.request_key = repeated.request_key
    where irregular.reason is null
    union all
    select
        *,
        null as showing
    from irregular
    where reason is not null
)

select
    *,
    coalesce(reason, case when showing = 1 then 'used' else 'duplicate' end) as outcome
from showings
