{{ scratch(enabled=has_click_log()) }}
-- When each request was first shown, for the clicks and events that have no time of their own.
with undated_actions as (
    select {{ as_text('null') }} as request_id
    where false
    {% for feed, time in feeds().items() if feed != 'impressions' %}
    union all
    select request_id from {{ ref('judgments__stg_' ~ feed) }}
    where {{ time }} is null
    {% endfor %}
)

select
    request_id,
    min(shown_at) as shown_at
from {{ ref('judgments__stg_impressions') }}
where
    shown_at is not null
    and request_id in (select undated_actions.request_id from undated_actions)
group by request_id
