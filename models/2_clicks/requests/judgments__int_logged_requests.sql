{{ config(enabled=has_click_log()) }}
-- depends_on: {{ ref('judgments__days') }}
{{ scratch() }}
-- One row per request that this run reads, gathered from its impressions and not yet judged.
{% set hash = dialect().fast_hash %}
{% set sorts = setting('relevance_sorts') | map('string') | map('lower')
    | map('replace', ' ', '_') %}
with impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
    where coalesce(fault, 'no_results') = 'no_results' and {{ is_read('shown_at') }}
),

-- The rows of a request nearly always agree on all this, and grouping text is much cheaper than
-- taking its minimum.
parts as (
    select
        request_id,
        query,
        context,
        {{ day_of('shown_at') }} as day,
        session_id,
        user_id,
        segment,
        application,
        query_type,
        sort,
        filters,
        page_offset,
        min(shown_at) as shown_at,
        min(position) as first_position,
        count(*) - (max(position) - min(position) + 1) as extra_rows,
        {{ dialect().may_repeat('doc_id') }} as may_repeat
    from impressions
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
),

-- Only where an id has several parts can there be any to merge.
shared_ids as (
    select {{ hash('request_id') }} as request_id_key
    from parts
    group by 1
    having count(*) > 1
),

marked as (
    select
        parts.request_id,
        parts.query,
        parts.context,
        parts.shown_at,
        {{ real_id('parts.session_id') }} as session_id,
        {{ real_id('parts.user_id') }} as user_id,
        parts.segment,
        parts.application,
        parts.query_type,
        parts.first_position,
        parts.filters is not null as is_filtered,
        parts.sort is not null
        and not {{ is_one_of("replace(lower(parts.sort), ' ', '_')", sorts) }} as is_resorted,
        -- Page 2 starts at 1 again in some logs, and at 11 in others.
        case
            when parts.page_offset > 1 then parts.first_position < parts.page_offset
        end as counts_per_page,
        parts.may_repeat,
        coalesce(parts.extra_rows >= 2, false) as may_share_positions,
        cast(null as timestamp) as last_page_at,
        parts.page_offset <= 1 as is_first_page,
        1 as clients,
        shared_ids.request_id_key is not null as is_id_shared
    from parts
    left join shared_ids on {{ hash('parts.request_id') }} = shared_ids.request_id_key
),

requests as (
    select * from marked
    where not is_id_shared
    union all
    select
        request_id,
        query,
        context,
        min(shown_at) as shown_at,
        min(session_id) as session_id,
        min(user_id) as user_id,
        min(segment) as segment,
        min(application) as application,
        min(query_type) as query_type,
        min(first_position) as first_position,
        bool_or(is_filtered) as is_filtered,
        bool_or(is_resorted) as is_resorted,
        bool_or(counts_per_page) as counts_per_page,
        count(*) > 1 or bool_or(may_repeat) as may_repeat,
        count(*) > 1 or bool_or(may_share_positions) as may_share_positions,
        case when not bool_and(is_first_page) then max(shown_at) end as last_page_at,
        bool_or(is_first_page) as is_first_page,
        cast(greatest(count(distinct session_id), count(distinct user_id), 1) as integer)
            as clients,
        true as is_id_shared
    from marked
    where is_id_shared
    group by request_id, query, context, {{ day_of('shown_at') }}
)

select
    {{ request_key() }} as request_key,
    request_id,
    query,
    context,
    shown_at,
    case when last_page_at > shown_at then last_page_at end as last_page_at,
    {{ session_key('session_id', 'request_id') }} as session_key,
    session_id is not null as has_session,
    is_first_page,
    {{ dialect().hash60('coalesce(user_id, session_id, request_id)') }} as user_hash,
    user_id is not null or session_id is not null as has_client,
    segment,
    application,
    query_type,
    first_position,
    is_filtered,
    is_resorted,
    coalesce(counts_per_page, true) as counts_per_page,
    may_repeat,
    may_share_positions,
    clients,
    is_id_shared
from requests
where first_position is not null or (request_id is not null and query is not null)
