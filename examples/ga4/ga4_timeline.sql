-- GA4 has no request id. A search is the request, since its list may be reported in several
-- batches as the user scrolls, and a click belongs to the latest list in its session.

{% set parameter = "list_filter(event_params, lambda p: p.key = '%s')[1].value" %}

with events as (
    select
        event_name,
        event_timestamp,
        items,
        user_pseudo_id as user_id,
        device.category as device,
        user_pseudo_id || '.' || ({{ parameter % 'ga_session_id' }}).int_value as session_id,
        ({{ parameter % 'search_term' }}).string_value as search_term,
        -- Events that were sent together share a time, and then stand in this order.
        case event_name
            when 'search' then 1
            when 'view_search_results' then 1
            when 'view_item_list' then 2
            else 3
        end as step,
        -- Put the name that your site gives its list of search results here.
        items[1].item_list_name = 'Search Results' as is_search_list
    from {{ source('ga4', 'events') }}
    where
        event_name in (
            'search', 'view_search_results', 'view_item_list', 'select_item', 'add_to_cart',
            'purchase'
        )
),

searched as (
    select
        *,
        max(case when step = 1 then { 'at': event_timestamp, 'term': search_term } end) over (
            partition by session_id order by event_timestamp, step
        ) as search
    from events
    where session_id is not null
),

listed as (
    select
        *,
        max(
            case
                when step = 2
                    then { 'at': event_timestamp, 'is_search': is_search_list, 'search': search }
            end
        ) over (partition by session_id order by event_timestamp, step) as list
    from searched
)

select
    event_name,
    event_timestamp,
    items,
    user_id,
    device,
    session_id,
    list.search.term as query,
    case
        when list.is_search and (step = 3 or is_search_list)
            then session_id || '.' || list.search.at
    end as request_id
from listed
