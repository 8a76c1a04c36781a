-- GA4 has no request id. A search is the request, since its list may be reported in several
-- batches as the user scrolls. A click belongs to the latest list that showed its item.

{# Put the name that your site gives its list of search results here. #}
{% set search_list = 'Search Results' %}
{% set parameter = "list_filter(event_params, lambda p: p.key = '%s')[1].value" %}

-- Older exports lack the batch columns.
with exported as (
    select * from {{ source('ga4', 'events') }}
    union all by name
    select
        0 as batch_page_id,
        0 as batch_ordering_id,
        0 as batch_event_index
    where false
),

events as (
    select
        event_name,
        event_timestamp,
        batch_event_index,
        items,
        user_pseudo_id as user_id,
        device.category as device,
        user_pseudo_id || '.' || ({{ parameter % 'ga_session_id' }}).int_value as session_id,
        -- The export holds a term that is all digits, such as a part number, as a number.
        coalesce(
            ({{ parameter % 'search_term' }}).string_value,
            cast(({{ parameter % 'search_term' }}).int_value as varchar)
        ) as search_term,
        ({{ parameter % 'item_list_name' }}).string_value as event_list_name,
        event_name in ('search', 'view_search_results') as is_search,
        -- Events that were sent together share a time, and the batch columns give their order.
        row_number() over (
            partition by session_id
            order by
                event_timestamp, batch_page_id, batch_ordering_id, batch_event_index,
                not is_search, event_name <> 'view_item_list', event_name
        ) as turn
    from exported
    where
        event_name in (
            'search', 'view_search_results', 'view_item_list', 'select_item', 'add_to_cart',
            'purchase'
        )
),

-- A site may report one search twice, as `search` and as `view_search_results`.
marked as (
    select
        *,
        is_search and session_id is not null and not coalesce(
            search_term = lag(search_term) over searches
            and event_name <> lag(event_name) over searches,
            false
        ) as starts_search
    from events
    window searches as (partition by session_id, is_search order by turn)
),

searched as (
    select
        *,
        last_value(case when starts_search then {
            'id': concat_ws('.', session_id, event_timestamp, batch_event_index),
            'term': search_term
        } end ignore nulls) over (partition by session_id order by turn) as search
    from marked
),

itemized as (
    select
        searched.*,
        listed.item.item_id as doc_id,
        listed.item.item_list_index as position,
        coalesce(nullif(listed.item.item_list_name, '(not set)'), searched.event_list_name)
            = '{{ search_list }}' as names_search_list,
        case
            when searched.event_name = 'view_item_list'
                then { 'is_search': coalesce(names_search_list, false), 'search': searched.search }
        end as list
    from searched
    left join unnest(searched.items) as listed (item) on true
),

-- A click that names its list looks among those lists alone.
placed as (
    select
        *,
        case
            when event_name <> 'select_item' then list
            when names_search_list is null
                then last_value(list ignore nulls) over (
                    partition by session_id, doc_id order by turn
                )
            when names_search_list
                then coalesce(
                    last_value(list ignore nulls) over (
                        partition by session_id, names_search_list, doc_id order by turn
                    ),
                    { 'is_search': true, 'search': search }
                )
        end as own_list,
        starts_search
        and not coalesce(bool_or(list.is_search) over (partition by search.id), false)
            as found_nothing
    from itemized
)

select
    case
        when found_nothing or (event_name = 'view_item_list' and own_list.is_search)
            then 'impressions'
        when event_name = 'select_item' and own_list.is_search then 'clicks'
        when not starts_search then 'events'
    end as feed,
    event_name,
    event_timestamp,
    if(found_nothing, search.id, own_list.search.id) as request_id,
    if(found_nothing, search.term, own_list.search.term) as query,
    doc_id,
    position,
    user_id,
    device,
    session_id
from placed
