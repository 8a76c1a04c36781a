-- Insights events do not say what was shown, so the hits come from the search responses. A row is
-- read as JSON because a key that no response had is no column.
with responses as (
    select to_json(searches) as response from {{ source('algolia', 'searches') }} as searches
)

select
    response ->> 'queryID' as request_id,
    -- An empty query browses the whole index, and the package sets `*` aside.
    coalesce(nullif(trim(response ->> 'query'), ''), '*') as query,
    json_extract_string(response ->> 'hits', '$[*].objectID') as shown,
    coalesce(
        cast(response ->> 'offset' as integer),
        cast(response ->> 'page' as integer) * cast(response ->> 'hitsPerPage' as integer)
    ) as page_offset,
    -- Six characters are an empty list. `filters` is left out, since sites use it for rules that
    -- hold for every search, such as stock.
    nullif(
        regexp_extract(response ->> 'params', '(?:^|&)(?:facet|numeric)Filters=([^&]{7,})', 1), ''
    ) as filters,
    -- Another order is served by a replica index. Put the pattern of your replicas' names here.
    nullif(regexp_extract(response ->> 'index', '.*_(asc|desc)$'), '') as sort,
    response ->> 'timestamp' as shown_at,
    -- Algolia has no sessions, so all that one visitor does counts as one.
    response ->> 'userToken' as session_id,
    response ->> 'userToken' as user_id
from responses
