-- An event may name several objects, and in a purchase each may come from a search of its own. A
-- row is read as JSON because a key that no event had is no column.
with events as (
    select to_json(events) as event from {{ source('algolia', 'events') }} as events
),

objects as (
    select
        events.event,
        listed.doc_id,
        json_extract_string(events.event ->> 'objectData', '$[' || listed.place - 1 || '].queryID')
            as own_query_id
    from events
    left join unnest(json_extract_string(events.event ->> 'objectIDs', '$[*]'))
    with ordinality as listed (doc_id, place) on true
)

select
    coalesce(own_query_id, event ->> 'queryID') as request_id,
    event ->> 'userToken' as session_id,
    doc_id,
    case
        when (event ->> 'eventSubtype') = 'addToCart' then 'add_to_cart'
        else coalesce(event ->> 'eventSubtype', event ->> 'eventType')
    end as event_type,
    event ->> 'timestamp' as occurred_at,
    coalesce(event_type = 'click' and request_id is not null, false) as is_search_click
from objects
