-- Each click beside the showing that it belongs to. Identical rows are one, with their `copies`.
with impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
    where fault is null and {{ is_read('shown_at') }}
),

requests as (
    select * from {{ ref('judgments__requests') }}
),

request_times as (
    select * from {{ ref('judgments__request_times') }}
),

-- depends_on: {{ ref('judgments__stg_clicks') }}
logged as (
    {% if has_click_feed() %}
    select
        clicks.input,
        clicks.is_record,
        clicks.request_id,
        clicks.doc_id,
        clicks.clicked_at,
        clicks.dwell_seconds,
        clicks.fault,
        clicks.detail,
        {{ day_of('coalesce(clicks.clicked_at, request_times.shown_at)') }} as day,
        cast(count(*) as integer) as copies
    from {{ ref('judgments__stg_clicks') }} as clicks
    left join request_times on clicks.request_id = request_times.request_id
    where {{ is_read('coalesce(clicks.clicked_at, request_times.shown_at)') }}
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9
    {% else %}
    select
        {{ as_text('null') }} as input,
        false as is_record,
        impressions.request_id,
        impressions.doc_id,
        cast(null as timestamp) as clicked_at,
        {{ as_double('null') }} as dwell_seconds,
        {{ as_text('null') }} as fault,
        {{ as_text('null') }} as detail,
        {{ day_of('impressions.shown_at') }} as day,
        1 as copies,
        {{ request_key('impressions') }} as own_request_key
    from impressions
    where impressions.clicked
    group by 3, 4, 9, 11
    {% endif %}
),

showings as (
    select
        logged.*,
        requests.request_key,
        requests.session_key,
        requests.shown_at,
        requests.query_id,
        coalesce(requests.is_irregular or requests.is_id_reused, false) as is_ambiguous,
        impressions.page_offset,
        {{ list_position('position', 'impressions', 'requests') }} as position,
        {{ list_position('original_position', 'impressions', 'requests') }} as original_position,
        case
            when logged.fault is not null then logged.fault
            when requests.request_key is null then 'unmatched'
            when impressions.position + requests.position_shift < 1 then 'bad_position'
            else requests.outcome
        end as outcome
    from logged
    left join impressions
        on
            {% if not has_click_feed() %}
            logged.own_request_key = {{ request_key('impressions') }}
            {% else %}
            logged.request_id = impressions.request_id
            {% endif %}
            and logged.doc_id = impressions.doc_id
    left join requests on {{ request_key('impressions') }} = requests.request_key
),

-- Of several requests with its id, a click goes to the latest before it; there, to the highest
-- showing of its document.
ranked as (
    select
        *,
        row_number() over (
            partition by {{ dialect().fast_hash('input, is_record, request_id, doc_id, clicked_at,
                dwell_seconds, fault, detail' ~ ('' if has_click_feed() else ', request_key')) }}
            order by
                case when shown_at <= clicked_at then shown_at end desc nulls last,
                shown_at asc nulls last,
                query_id asc,
                request_key asc,
                outcome = 'bad_position' asc,
                position asc,
                page_offset asc,
                original_position asc nulls last
        ) as choice
    from showings
    where is_ambiguous
)

{% set columns = [
    'input', 'is_record', 'request_id', 'doc_id', 'day', 'clicked_at', 'dwell_seconds', 'copies',
    'outcome', 'detail', 'request_key', 'session_key', 'shown_at', 'page_offset', 'position',
    'original_position',
] %}
select {{ columns | join(', ') }} from showings
where not is_ambiguous
union all
select {{ columns | join(', ') }} from ranked
where choice = 1
