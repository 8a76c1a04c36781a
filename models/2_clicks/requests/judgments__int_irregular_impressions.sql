{{ config(enabled=has_click_log()) }}
{{ scratch() }}
-- One row per impression that is faulty, or whose request is irregular: set aside, with a result
-- twice, with a position under the first, or with an id that another request has too. Nearly all
-- requests are regular, and their impressions are counted straight from the log.
{% set peek = query_if_built('judgments__int_logged_requests',
    'select log_has_faults from @table limit 1') %}
{% set has_faults = not peek or peek[0][0] %}
{% set fault = 'impressions.fault' if has_faults else as_text('null') %}
with requests as (
    select * from {{ ref('judgments__int_requests') }}
    where is_irregular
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
        requests.has_repeats,
        {{ day_of('impressions.shown_at') }} as day,
        impressions.shown_at,
        {{ fault.replace('fault', 'detail') }} as detail,
        case when requests.request_key is null then impressions.query end as unplaced_query,
        case
            when {{ fault }} is not null then {{ fault }}
            when requests.outcome <> 'used' then requests.outcome
            when impressions.position + requests.position_shift < 1 then 'bad_position'
        end as reason
    from {{ ref('judgments__stg_impressions') }} as impressions
    left join requests on {{ request_key('impressions') }} = requests.request_key
    where
        {{ is_read('impressions.shown_at') }}
        and (requests.request_key is not null{{ ' or impressions.fault is not null' if has_faults }})
),

-- The highest showing of a result is the one that counts.
showings as (
    select
        *,
        row_number() over (
            partition by request_key, doc_id
            order by position asc, page_offset asc, original_position asc nulls last, is_record desc
        ) as showing
    from irregular
    where reason is null and has_repeats
    union all
    select
        *,
        1 as showing
    from irregular
    where reason is not null or not has_repeats
)

select
    *,
    coalesce(reason, case when showing = 1 then 'used' else 'duplicate' end) as outcome
from showings
