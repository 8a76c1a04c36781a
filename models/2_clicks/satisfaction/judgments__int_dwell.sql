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
        next_moment as ended_at,
        next_kind as end_kind,
        other_click_at,
        follows_stray_return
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
    moment as clicked_at,
    end_kind,
    case
        when ended_at < {{ end_of_time() }}
            then {{ as_double(micros('ended_at') ~ ' - ' ~ micros('moment')) }} / 1000000
    end as dwell_seconds,
    -- Nobody opens a page, leaves it and opens another in under three seconds. And if a return
    -- follows two clicks with none between them, the second lasted as long as both pages.
    coalesce(
        (end_kind = 2 and ended_at < moment + interval '3' second)
        or moment < other_click_at + interval '3' second
        or (end_kind = 1 and other_click_at is not null), false
    ) as is_tab,
    follows_stray_return
from ended
union all
select
    request_key,
    doc_key,
    page_offset,
    position,
    original_position,
    clicked_at,
    case when dwell_seconds is not null then 0 end as end_kind,
    dwell_seconds,
    false as is_tab,
    false as follows_stray_return
from {{ ref('judgments__int_placed_clicks') }}
where is_used and (clicked_at is null or dwell_seconds is not null)
