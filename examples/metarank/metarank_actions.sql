-- A ranking with a `query` field is a search, and any other is a list such as recommendations. A
-- row is read as JSON because a key that no event had is no column.
with logged as (
    select to_json(events) as record from {{ source('metarank', 'events') }} as events
),

events as (
    select
        (record ->> 'event') = 'ranking' as is_ranking,
        record ->> if(is_ranking, 'id', 'ranking') as ranking_id,
        -- Put the name of your field with the query's text here.
        list_filter(
            json_extract(record ->> 'fields', '$[*]'), lambda field: (field ->> 'name') = 'query'
        )[1] ->> 'value' as query,
        record ->> 'items' as shown,
        record ->> 'item' as doc_id,
        coalesce(record ->> 'type', record ->> 'event') as event_type,
        record ->> 'timestamp' as occurred_at,
        record ->> 'user' as user_id,
        coalesce(record ->> 'session', user_id) as session_id
    from logged
    -- The other events describe an item or a user.
    where (record ->> 'event') in ('ranking', 'interaction')
),

linked as (
    select
        *,
        ranking_id is not null
        and not bool_or(is_ranking and query is null) over (partition by ranking_id) as is_search
    from events
)

select
    case
        when is_ranking and query is not null then 'impressions'
        -- Put your own name for a click here.
        when is_search and event_type = 'click' then 'clicks'
        else 'events'
    end as feed,
    case when is_search or session_id is null then ranking_id end as request_id,
    -- An empty query browses the whole catalogue, and the package sets `*` aside.
    if(trim(query) = '', '*', query) as query,
    shown,
    doc_id,
    event_type,
    occurred_at,
    session_id,
    user_id
from linked
