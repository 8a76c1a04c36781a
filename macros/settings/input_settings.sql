{% macro input_settings() %}
    {{ return({
        'impressions': {'kind': 'input', 'default': none},
        'clicks': {'kind': 'input', 'default': none},
        'events': {'kind': 'input', 'default': none},
        'human_grades': {'kind': 'input', 'default': none},
        'ubi': {'kind': 'input', 'default': none},
        'retrievals': {'kind': 'input', 'default': none},
        'runs': {'kind': 'input', 'default': none},
        'documents': {'kind': 'input', 'default': none},
        'model_scores': {'kind': 'input', 'default': none},
        'query_aliases': {'kind': 'input', 'default': none},
        'column_map': {'kind': 'mapping', 'default': {}},
        'human_grade_map': {'kind': 'mapping', 'default': {}},
        'topics': {'kind': 'text', 'default': none, 'operational': true},
        'encoding': {'kind': 'mapping', 'default': {}, 'operational': true},
        'date_order': {'kind': 'choice', 'default': none, 'choices': ['dmy', 'mdy']},
        'decimal_mark': {'kind': 'choice', 'default': none, 'choices': ['point', 'comma']},
        'ubi_click_actions': {
            'kind': 'list', 'default': ['click', 'click_through'], 'recounts': true,
        },
    }) }}
{% endmacro %}


{#- Of some settings' values, those that change how the logs behind the daily counts are read. -#}
{% macro reading_settings(values) %}
    {% set reading = {} %}
    {% for name in ['date_order', 'decimal_mark'] if values.get(name) %}
        {% do reading.update({name: values[name]}) %}
    {% endfor %}
    {% for name in ['column_map', 'encoding'] %}
        {% for input in ['impressions', 'clicks', 'events', 'ubi'] if values[name].get(input) %}
            {% do reading.setdefault(name, {}).update({input: values[name][input]}) %}
        {% endfor %}
    {% endfor %}
    {{ return(reading) }}
{% endmacro %}
