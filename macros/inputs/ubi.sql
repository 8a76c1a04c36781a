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
        'hit_ids': ['query_response_hit_ids', 'query_response_object_ids'],
        'page_offset': ['query_attributes.page_offset'],
        'context': ['query_attributes.context'],
        'segment': ['query_attributes.' ~ by, 'event_attributes.' ~ by],
        'query_type': ['query_attributes.query_type'],
        'sort': ['query_attributes.sort'],
        'filters': ['query_attributes.filters', 'query_attributes.filter'],
        'engine_query': ['query'],
    } %}
    {% set names = {'bulk_action': ['index', 'create']} %}
    {% for ours in columns if ours not in names %}
        {% set plain = places.get(ours, []) %}
        {% set wrapped = [] %}
        {% for name in [by if ours == 'segment' else ours] + plain %}
            {% do wrapped.append('_source.' ~ name) %}
        {% endfor %}
        {% do names.update({ours: plain + wrapped}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
