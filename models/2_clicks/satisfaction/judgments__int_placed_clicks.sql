{{ config(enabled=has_click_log()) }}
{{ scratch() }}
-- Each click beside the showing that it belongs to. Identical rows are one, with their `copies`.
-- Ids go on as keys; judgments__int_unused_actions finds the text of the few that need it.
{% set hash = dialect().fast_hash %}
{% set request = 'impressions.request_id' if has_click_feed() else request_key('impressions') %}
{% set showing_key = hash(request ~ ', impressions.doc_id') %}
with impressions as (
    select logged.* from {{ ref('judgments__stg_impressions') }} as logged
    where {{ is_sound('logged') }} and {{ is_read('logged.shown_at') }}
),

requests as (
    select * from {{ ref('judgments__int_requests') }}
),

logged as (
    {% if has_click_feed() %}
    select
        click_key,
        case when not is_id_overused then {{ hash('request_id, doc_id') }} end as showing_key,
        clicked_at,
        dwell_seconds,
        fault is null as is_sound,
        cast(count(*) as integer) as copies
    from {{ ref('judgments__int_logged_clicks') }}
    group by 1, 2, 3, 4, 5
    {% else %}
    select distinct
        {{ showing_key }} as click_key,
        {{ showing_key }} as showing_key,
        cast(null as timestamp) as clicked_at,
        {{ as_double('null') }} as dwell_seconds,
        true as is_sound,
        1 as copies
    from impressions
    where impressions.clicked
    {% endif %}
),

showings as (
    select
        logged.*,
        requests.request_key,
        requests.request_id_key,
        requests.session_key,
        requests.shown_at,
        requests.query_id,
        {{ hash('impressions.doc_id') }} as doc_key,
        impressions.page_offset,
        {{ list_position('position', 'impressions', 'requests') }} as position,
        {{ list_position('original_position', 'impressions', 'requests') }} as original_position,
        coalesce(
            logged.is_sound and requests.outcome = 'used'
            and impressions.position + requests.position_shift >= 1, false
        ) as is_used,
        coalesce(requests.is_irregular or requests.is_id_shared, false) as is_ambiguous
    from logged
    left join impressions on logged.showing_key = {{ showing_key }}
    left join requests on {{ request_key('impressions') }} = requests.request_key
),

-- Of several requests with its id, a click goes to the latest before it; there, to the highest
-- showing of its document.
ranked as (
    select
        *,
        row_number() over (
            partition by click_key
            order by
                case when shown_at <= clicked_at then shown_at end desc nulls last,
                shown_at asc nulls last,
                query_id asc,
                request_key asc,
                is_used desc,
                position asc,
                page_offset asc,
                original_position asc nulls last
        ) as choice
    from showings
    where is_ambiguous
),

chosen as (
    select
        *,
        1 as choice
    from showings
    where not is_ambiguous
    union all
    select * from ranked
    where choice = 1
)

select
    request_key,
    doc_key,
    page_offset,
    position,
    original_position,
    click_key,
    copies,
    is_used,
    request_id_key,
    session_key,
    shown_at,
    clicked_at,
    dwell_seconds
from chosen
