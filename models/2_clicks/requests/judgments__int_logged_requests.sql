{{ scratch(enabled=has_click_log()) }}
-- One row per request that this run reads, gathered from its impressions and not yet judged. A
-- request is one id, for one query, on one day.
{#- A search that found nothing is a request too, if it has an id and a query. #}
{% set is_sound = "(coalesce(fault, 'no_results') = 'no_results'
    and request_id is not null and query is not null)" %}
{% set sorts = lowered('relevance_sorts')
    | map('replace', ' ', '_') %}
-- A request has one part, unless it has several pages or its rows disagree, say on the session.
with gathered as (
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
        fault,
        {{ fast_hash('request_id') }} as request_id_key,
        min(shown_at) as shown_at,
        min(position) as first_position,
        count(*) - (max(position) - min(position) + 1) as extra_rows,
        count(*) as row_count,
        bit_xor({{ fast_hash('doc_id') }}) as list_key
    from {{ ref('judgments__stg_impressions') }}
    where {{ is_read('shown_at') }}
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
),

-- Merging is slow, so it is done only for the few ids that have several parts.
split_ids as (
    select request_id_key from gathered
    where {{ is_sound }}
    group by 1
    having count(*) > 1
),

-- Each spelling is normalised once, not once for every request. This and `clicked` are joined
-- before the parts are merged, by left joins. Otherwise DuckDB holds all the requests in memory.
queries as (
    select
        *,
        {{ query_id('context', 'normalised_query') }} as query_id
    from (
        select
            context,
            query,
            {{ normalised_query('query') }} as normalised_query
        from gathered
        where {{ is_sound }}
        group by 1, 2
    ) as spellings
),

clicked as (
    select
        {{ fast_hash('request_id') }} as request_id_key,
        {% set time = 'clicked_at' if has_click_feed() else 'shown_at' %}
        max(coalesce({{ time }}, {{ end_of_time() }})) as last_clicked_at
    from {{ ref('judgments__stg_' ~ ('clicks' if has_click_feed() else 'impressions')) }}
    where {{ is_read(time) }} {{ 'and clicked' if not has_click_feed() }}
    group by 1
),

parts as (
    select
        {{ request_key() }} as request_key,
        request_id_key,
        request_id,
        query,
        context,
        day,
        normalised_query,
        query_id,
        last_clicked_at,
        shown_at,
        {{ real_id('session_id') }} as session_id,
        {{ real_id('user_id') }} as user_id,
        segment,
        application,
        query_type,
        first_position,
        filters is not null as is_filtered,
        sort is not null
        and not {{ is_one_of("replace(lower(sort), ' ', '_')", sorts) }} as is_resorted,
        -- Page 2 starts at 1 again in some logs, and at 11 in others.
        case when page_offset > 1 then first_position < page_offset end as counts_per_page,
        list_key,
        row_count,
        extra_rows >= 2 as may_share_positions,
        page_offset <= 1 as is_first_page,
        split_ids.request_id_key is not null as has_parts
    from gathered
    left join split_ids using (request_id_key)
    left join queries using (context, query)
    left join clicked using (request_id_key)
    where {{ is_sound }}
),

requests as (
    select
        *,
        null as last_page_at,
        false as has_two_segments,
        false as is_id_shared,
        false as is_id_overused
    from parts
    where not has_parts
    union all
    select
        request_key,
        request_id_key,
        request_id,
        query,
        context,
        day,
        normalised_query,
        query_id,
        last_clicked_at,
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
        bit_xor(list_key) as list_key,
        {{ total('row_count') }} as row_count,
        count(*) > 1 or bool_or(may_share_positions) as may_share_positions,
        bool_or(is_first_page) as is_first_page,
        true as has_parts,
        case when not bool_and(is_first_page) then max(shown_at) end as last_page_at,
        min(segment) <> max(segment) as has_two_segments,
        count(*) over (partition by request_id_key) > 1 as is_id_shared,
        -- An id such as `undefined` names no request, so no click can be traced by it.
        -- 100 searches in a day under one id are too many to be a chance reuse.
        sum(greatest(count(distinct session_id), count(distinct user_id), 1)) over (
            partition by request_id_key, day
        ) >= 100 as is_id_overused
    from parts
    where has_parts
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9
)

select
    request_key,
    request_id_key,
    request_id,
    context,
    query as spelling,
    normalised_query as query,
    query_id,
    query_type,
    day,
    shown_at,
    case when last_page_at > shown_at then last_page_at end
        as last_page_at,
    {{ session_key('session_id', 'request_id') }} as session_key,
    session_id is not null as has_session,
    {{ dialect().hash60('coalesce(user_id, session_id, request_id)') }} as user_hash,
    user_id is not null or session_id is not null as has_client,
    segment,
    coalesce(application, '') as application,
    first_position,
    is_first_page,
    is_filtered,
    is_resorted,
    coalesce(counts_per_page, true) as counts_per_page,
    -- An id that is used again must not lend an old click to a new request.
    coalesce(last_clicked_at >= shown_at - interval '14' hour, last_clicked_at is not null)
    and not is_id_overused as is_clicked,
    has_two_segments,
    list_key,
    -- A document that is listed twice drops out of `list_key`, but not out of the count.
    {{ fast_hash('list_key, row_count') }} as contents_key,
    may_share_positions,
    is_id_shared,
    is_id_overused,
    -- Looking for faults is slow, so the later passes over the impressions ask here first.
    has_rows_with_a_fault,
    has_unsound_rows
from requests
cross join (
    select
        count(fault) > 0 as has_rows_with_a_fault,
        bool_or(not {{ is_sound }}) as has_unsound_rows
    from gathered
) as faults
