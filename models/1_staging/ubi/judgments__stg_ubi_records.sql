-- depends_on: {{ ref('judgments__builds') }}
{{ staged('ubi', has_input('ubi'), is_cheap=false) }}
-- One row per UBI record read, with its kind, and with the results before its page as own_offset.
{% set columns = {
    'query_id': 'id', 'user_query': 'text', 'action_name': 'id', 'logged_at': 'time',
    'client_id': 'id', 'session_id': 'id', 'application': 'id', 'doc_id': 'id',
    'position': 'number_or_null', 'dwell_seconds': 'seconds', 'hit_ids': 'list',
    'page_offset': 'position', 'page_number': 'number_or_null', 'page_size': 'number_or_null',
    'context': 'id', 'segment': 'id', 'query_type': 'id', 'sort': 'id', 'filters': 'filters',
    'engine_query': 'list', 'bulk_action': 'list', 'response_hits': 'list',
} %}
{% set limits, json = input_limits(), input_dialect() %}
{% set click_actions = setting('ubi_click_actions') %}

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
            when {{ is_one_of('lower(action_name)', click_actions | map('lower')) }} then 'click'
            {% if click_actions == var('click_judgments_settings').ubi_click_actions.default %}
            -- The default list also stands for this action. Adding it to the list would change the
            -- setting, and so make counted days stale for anyone who had spelt the list out.
            when lower(action_name) = 'item_click' and query_id is not null and doc_id is not null
                then 'click'
            {% endif %}
            when action_name is not null then 'event'
            when doc_id is null and coalesce(query_id, user_query) is not null then 'query'
            else 'other'
        end as record_type,
        -- The request that was sent to the engine may say which page was asked for.
        {% for key in ['from', 'size'] %}
        {% set value = field_text(inner_field({'sql': 'engine_query', 'type': 'text'}, [key])) %}
        cast({{ dialect().regexp_group(value, "'^([0-9]{1,5})$'") }} as integer)
            as engine_{{ key }},
        {% endfor %}
        {{ json.list_length(json.json_entries(json.parse_json('hit_ids'))) }} as hits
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
),

records as (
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
        -- Lucene's document numbers have no letter, no leading zero and at most ten digits, and are
        -- logged only when the query does not name the field of its ids.
        coalesce(
            record_type = 'query' and hits > 0 and record_fault is null
            and not {{ matches('hit_ids', '[^\\]\\[0-9",\\s]|[^0-9]0[0-9]|[0-9]{11}') }}
            and not {{ matches("coalesce(engine_query, '')", '"object_id_field"\\s*:\\s*"[^"]') }},
            false
        ) as may_be_lucene_ids,
        coalesce(page_offset, engine_from) as page_offset,
        -- Some sites keep the id of a web page under this name.
        case when page_number between 0 and 1000 then cast(floor(page_number) as integer) end
            as page_number,
        case
            when page_size between 1 and {{ limits.list_length }}
                then cast(floor(page_size) as integer)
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
),

-- A page number says neither where the numbering starts nor how long a page is. The application's
-- other searches tell both.
queries as (
    select
        coalesce(application, '') as application,
        user_query,
        page_number,
        count(*) as searches,
        max(nullif(hits, 0)) as hits
    from records
    where record_type = 'query' and fault is null
    group by 1, 2, 3
),

-- The first page is asked for more often than the second.
numbered as (
    select
        *,
        case
            when
                sum(case page_number when 0 then searches when 1 then -searches end) over (
                    partition by application
                ) >= 0
                then 0
            else 1
        end as first_page
    from queries
),

-- A page that has another after it is full. Ten is the engine's own default.
pages as (
    select
        *,
        greatest(page_number - first_page, 0) as pages_before,
        coalesce(
            max(case when coalesce(page_number, 0) <= first_page then hits end) over (
                partition by application, user_query
            ),
            max(hits) over (partition by application),
            10
        ) as likely_size
    from numbered
)

select
    records.*,
    cast(coalesce(
        records.page_offset, pages.pages_before * coalesce(records.page_size, pages.likely_size), 0
    ) as integer) as own_offset
from records
left join pages
    on
        coalesce(records.application, '') = pages.application
        and records.user_query = pages.user_query
        and records.page_number = pages.page_number
