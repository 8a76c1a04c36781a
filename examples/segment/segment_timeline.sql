-- Segment's events carry no request id. A list belongs to the latest search in its session, and a
-- click to the latest list that showed its product, or else to the latest list.

with events as (
    select
        *,
        -- Put the list_id that your site gives its search results here.
        list_id = 'search_results' as is_search_list,
        count(case when event = 'products_searched' then 1 end) over (
            partition by session_id order by turn
        ) as search_number
    from {{ ref('segment_sessions') }}
),

searched as (
    select
        *,
        max(query) over search as latest_query,
        count(case when is_search_list then 1 end) over search as search_lists
    from events
    window search as (partition by session_id, search_number)
),

-- Without quotes, spaces and braces, each product of a list reads `product_id:7,`.
lists as (
    select
        id,
        session_id,
        turn,
        is_search_list,
        replace(replace(replace(products, '"', ''), ' ', ''), '}', ',') as products
    from events
    where event = 'product_list_viewed'
),

clicked_lists as (
    select
        clicks.id as click_id,
        lists.id as request_id,
        lists.is_search_list,
        row_number() over (
            partition by clicks.id
            order by
                case
                    when
                        position(
                            'product_id:' || replace(clicks.product_id, ' ', '') || ','
                            in lists.products
                        ) > 0
                        then 0
                    else 1
                end,
                lists.turn desc
        ) as choice
    from events as clicks
    inner join lists on clicks.session_id = lists.session_id and clicks.turn > lists.turn
    where clicks.event = 'product_clicked'
)

select
    case
        when searched.is_search_list then 'impressions'
        when clicked_lists.is_search_list then 'clicks'
        when searched.event <> 'products_searched' then 'events'
        -- A search that no list followed found nothing.
        when searched.search_lists = 0 then 'impressions'
    end as feed,
    searched.event,
    searched.occurred_at,
    coalesce(clicked_lists.request_id, searched.id) as request_id,
    searched.latest_query as query,
    searched.product_id,
    searched.visitor_id,
    searched.session_id
from searched
left join clicked_lists on searched.id = clicked_lists.click_id and clicked_lists.choice = 1
