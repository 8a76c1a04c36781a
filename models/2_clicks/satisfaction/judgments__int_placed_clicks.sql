{{ config(enabled=has_click_log()) }}
{{ config(post_hook="{{ click_judgments.guard_dwell_unit() }}") }}
{{ scratch() }}
-- Each click beside the showing that it belongs to. Identical rows are one, with their `copies`.
-- Ids go on as keys; judgments__int_unused_actions finds the text of the few that need it.
with showings as (
    select
        matches.click_key,
        matches.clicked_at,
        matches.dwell_seconds,
        matches.copies,
        matches.doc_key,
        matches.page_offset,
        requests.request_key,
        requests.request_id_key,
        requests.session_key,
        requests.shown_at,
        requests.query_id,
        {{ list_position('position', 'matches', 'requests') }} as position,
        {{ list_position('original_position', 'matches', 'requests') }} as original_position,
        coalesce(
            matches.is_sound and requests.outcome = 'used'
            and matches.position + requests.position_shift >= 1, false
        ) as is_used,
        not matches.is_exact or coalesce(requests.is_irregular or requests.is_id_shared, false)
            as is_ambiguous
    from {{ ref('judgments__int_click_matches') }} as matches
    left join {{ ref('judgments__int_requests') }} as requests
        on matches.request_key = requests.request_key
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
                query_id asc nulls last,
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
