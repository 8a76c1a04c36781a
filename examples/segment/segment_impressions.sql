select
    timeline.request_id,
    timeline.query,
    lists.products as shown,
    timeline.occurred_at as shown_at,
    timeline.session_id,
    timeline.anonymous_id as user_id
from {{ ref('segment_timeline') }} as timeline
inner join {{ source('segment', 'product_list_viewed') }} as lists
    on timeline.id = lists.id and timeline.request_id = lists.id
