select
    timeline.request_id,
    timeline.query,
    case when lists.id is null then '[]' else lists.products end as shown,
    timeline.occurred_at as shown_at,
    timeline.session_id,
    timeline.visitor_id as user_id
from {{ ref('segment_timeline') }} as timeline
left join {{ source('segment', 'product_list_viewed') }} as lists on timeline.request_id = lists.id
where timeline.feed = 'impressions'
