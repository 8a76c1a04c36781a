{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- Dwell ends at the session's next search activity: a return, a click on another result or another
-- search. A dwell that the log states is taken as it is.
{% set micros = dialect().epoch_micros %}
with ended as (
    select
        request_key,
        doc_key,
        page_offset,
        position,
        original_position,
        moment,
        next_moment as ended_at
    from {{ ref('judgments__int_next_activities') }}
    where not is_tied
    union all
    select * from {{ ref('judgments__int_tied_dwell') }}
)

select
    request_key,
    doc_key,
    page_offset,
    position,
    original_position,
    true as has_time,
    case
        when ended_at < {{ end_of_time() }}
            then {{ as_double(micros('ended_at') ~ ' - ' ~ micros('moment')) }} / 1000000
    end as dwell_seconds
from ended
union all
select
    request_key,
    doc_key,
    page_offset,
    position,
    original_position,
    clicked_at is not null as has_time,
    dwell_seconds
from {{ ref('judgments__int_placed_clicks') }}
where is_used and (clicked_at is null or dwell_seconds is not null)
