-- depends_on: {{ ref('judgments__builds') }}
{{ staged('ubi', has_input('ubi'), is_cheap=false) }}
-- One row per UBI record read, with its record_type: query, impression, click, event or other.
{% set columns %}
    query_id id, user_query text, action_name id, logged_at time, client_id id, session_id id,
    application id, doc_id id, position number_or_null, dwell_seconds seconds, hit_ids long_text,
    page_offset position, page_number number_or_null, page_size number_or_null, context id,
    segment id, query_type id, sort id, filters filters, engine_query long_text,
    bulk_action long_text, response_hits long_text
{% endset %}
{% set limits, json = input_limits(), input_dialect() %}
{% set click_actions = setting('ubi_click_actions') %}

{#- Where UBI 1.0 to 1.3 keep our columns, if not under our names. #}
{% set by = setting('segment_by') or '' %}
{% set places = dict(
    logged_at='timestamp @timestamp',
    client_id='user_id event_attributes.user_id',
    session_id='event_attributes.session_id query_attributes.session_id',
    doc_id='event_attributes.object.object_id',
    position='event_attributes.position.ordinal.index event_attributes.position.ordinal',
    hit_ids='query_response_hit_ids query_response_object_ids queryResponse.queryResponseHitIds',
    page_offset='query_attributes.page_offset',
    page_number='query_attributes.page query_attributes.page_number',
    page_size='query_attributes.page_size query_attributes.per_page query_attributes.size',
    context='query_attributes.context',
    query_type='query_attributes.query_type',
    sort='query_attributes.sort',
    filters='query_attributes.filters query_attributes.filter',
    engine_query='query',
) %}

{#- A dump of an index wraps each record in `_source`. A column matches in any case, but a key in
    there does not, so Data Prepper's names are spelt out. #}
{% set camel_case = dict(
    query_id='queryId', user_query='userQuery', client_id='clientId',
    query_attributes='queryAttributes',
) %}
{% set aliases = dict(bulk_action=['index', 'create'], response_hits=['hits.hits']) %}
{% for ours in columns.split()[::2] if ours not in aliases %}
    {% set names = ['query_attributes.' ~ by, 'event_attributes.' ~ by] if ours == 'segment'
        else places.get(ours, '').split() %}
{% for name in [by if ours == 'segment' else ours] + names %}
{% set key, dot, rest = name.partition('.') %}
{% do names.append('_source.' ~ name) %}
{% do names.append('_source.' ~ camel_case[key] ~ dot ~ rest) if key in camel_case %}
{% endfor %}
{% do aliases.update({ours: names}) %}
{% endfor %}

with logged as (
    {{ read_input(
        'ubi', columns,
        required=['action_name or query_id or user_query or bulk_action'],
        aliases=aliases, reshape=one_row_per_ubi_record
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
        {% set value = field_text(inner_field(dict(sql='engine_query', type='text'), [key])) %}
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
