-- depends_on: {{ ref('judgments__builds') }}
{{ staged('ubi', has_input('ubi'), is_cheap=false) }}
-- One row per UBI record read, with the kind of record that it is.
{% set columns = {
    'query_id': 'id', 'user_query': 'text', 'action_name': 'id', 'logged_at': 'time',
    'client_id': 'id', 'session_id': 'id', 'application': 'id', 'doc_id': 'id',
    'position': 'number_or_null', 'dwell_seconds': 'seconds', 'hit_ids': 'list',
    'page_offset': 'position', 'page_number': 'number_or_null', 'page_size': 'number_or_null',
    'context': 'id', 'segment': 'id', 'query_type': 'id', 'sort': 'id', 'filters': 'filters',
    'engine_query': 'list', 'bulk_action': 'list', 'response_hits': 'list',
} %}
{% set limits = input_limits() %}

with logged as (
    {{ read_input(
        'ubi', columns,
        required=[['action_name', 'query_id', 'user_query', 'bulk_action']],
        aliases=ubi_names(columns), reshape=one_row_per_ubi_record
    ) }}
),

classified as (
    select
        *,
        case
            when lower(action_name) = 'impression' then 'impression'
            when {{ is_ubi_click() }} then 'click'
            when action_name is not null then 'event'
            when doc_id is null and coalesce(query_id, user_query) is not null then 'query'
            else 'other'
        end as record_type,
        {{ json_list_length('hit_ids') }} as hits,
        {{ json_whole_number('engine_query', 'from') }} as engine_offset,
        {{ json_whole_number('engine_query', 'size') }} as engine_size
    from logged
),

checked as (
    select
        *,
        case
            when fault is not null then fault
            when record_type = 'other' and bulk_action is null then 'missing_action_name'
            when record_type = 'other' then null
            when query_id is null and (record_type <> 'event' or session_id is null)
                then 'missing_request_id'
            when record_type = 'query' and user_query is null then 'missing_query'
            when record_type = 'query' and hit_ids is not null and hits is null
                then 'unreadable_list'
            when hits > {{ limits.list_length }} then 'list_too_long'
            when record_type in ('impression', 'click') and doc_id is null then 'missing_doc_id'
            when
                record_type = 'impression'
                and not (
                    position between 0 and {{ limits.position }} and position = floor(position)
                )
                then 'position_out_of_range'
        end as record_fault
    from classified
)

select
    record_type,
    query_id,
    user_query,
    lower(action_name) as action_name,
    logged_at,
    client_id,
    session_id,
    application,
    doc_id,
    case
        when record_type = 'impression' and record_fault is null then cast(position as integer)
    end as ordinal,
    dwell_seconds,
    case when hits > 0 and record_fault is null then hit_ids end as hit_ids,
    hits,
    case
        when record_type = 'query' and hits > 0 and record_fault is null
            then {{ may_be_lucene_ids('hit_ids', 'engine_query') }}
        else false
    end as may_be_lucene_ids,
    coalesce(page_offset, engine_offset) as page_offset,
    -- Some sites keep the id of a web page under this name.
    case when page_number between 0 and 1000 then cast(floor(page_number) as integer) end
        as page_number,
    case
        when page_size between 1 and {{ limits.list_length }} then cast(floor(page_size) as integer)
        when engine_size between 1 and {{ limits.list_length }} then engine_size
    end as page_size,
    context,
    segment,
    query_type,
    sort,
    filters,
    record_fault as fault,
    case
        when record_fault is not null
            then coalesce(detail, concat_ws(' ', record_type, query_id, 'at', logged_at))
    end as detail
from checked
