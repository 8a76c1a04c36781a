{#- Where UBI 1.0 to 1.3 keep each of our columns. A dump of an index wraps them in `_source`. -#}
{% macro ubi_names(columns) %}
    {% set by = setting('segment_by') or '' %}
    {% set places = {
        'logged_at': ['timestamp', '@timestamp'],
        'client_id': ['user_id', 'event_attributes.user_id'],
        'session_id': ['event_attributes.session_id', 'query_attributes.session_id'],
        'doc_id': ['event_attributes.object.object_id'],
        'position': ['event_attributes.position.ordinal.index',
            'event_attributes.position.ordinal'],
        'hit_ids': ['query_response_hit_ids', 'query_response_object_ids',
            'queryResponse.queryResponseHitIds'],
        'page_offset': ['query_attributes.page_offset'],
        'page_number': ['query_attributes.page', 'query_attributes.page_number'],
        'page_size': ['query_attributes.page_size', 'query_attributes.per_page',
            'query_attributes.size'],
        'context': ['query_attributes.context'],
        'segment': ['query_attributes.' ~ by, 'event_attributes.' ~ by],
        'query_type': ['query_attributes.query_type'],
        'sort': ['query_attributes.sort'],
        'filters': ['query_attributes.filters', 'query_attributes.filter'],
        'engine_query': ['query'],
    } %}
    {#- Data Prepper's names. A column matches in any case, but a key within `_source` does not. -#}
    {% set camel_case = {
        'query_id': 'queryId', 'user_query': 'userQuery', 'client_id': 'clientId',
        'query_attributes': 'queryAttributes',
    } %}
    {% set names = {'bulk_action': ['index', 'create'], 'response_hits': ['hits.hits']} %}
    {% for ours in columns if ours not in names %}
        {% set plain = places.get(ours, []) %}
        {% set wrapped = [] %}
        {% for name in [by if ours == 'segment' else ours] + plain %}
            {% set key, dot, rest = name.partition('.') %}
            {% do wrapped.append('_source.' ~ name) %}
            {% do wrapped.append('_source.' ~ camel_case[key] ~ dot ~ rest) if key in camel_case %}
        {% endfor %}
        {% do names.update({ours: plain + wrapped}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{#- A saved response of `_search` or `_scroll` holds a record in each entry of `hits.hits`. A row
    that is no response stays one row. -#}
{% macro one_row_per_ubi_record(part, input) %}
    {% set lists = fields_for(part, input, 'response_hits') %}
    {% if not lists %}
        {{ return(part) }}
    {% endif %}
    {% set entries = 'coalesce(%s, %s)' % (field_json(lists[0]), input_dialect().parse_json("'[0]'")) %}
    {% set rows = one_row_per_entry(part, {'sql': entries, 'type': 'json'},
        'empty_row', 100 * input_limits().list_length) %}
    {% set record = dict(inner_field(rows.entry, ['_source']), name='_source') %}
    {% do rows.pop('by_key') %}
    {{ return(dict(rows, fields=rows.fields + [record], supplied={'response_hits': []})) }}
{% endmacro %}
