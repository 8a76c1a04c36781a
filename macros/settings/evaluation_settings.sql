{% macro evaluation_settings() %}
    {% set described = {
        'run_name': {'kind': 'text', 'default': none},
        'metric_depth': {'kind': 'integer', 'default': 10, 'min': 1, 'max': 1000},
        'relevant_grade': {'kind': 'integer', 'default': 1, 'min': 1, 'max': 3},
        'baseline_run': {'kind': 'text', 'default': none},
        'gate_labels': {
            'kind': 'choice', 'default': 'auto', 'choices': ['auto', 'clicks', 'citations', 'human'],
        },
        'gate_tolerance': {'kind': 'number', 'default': 0.01, 'max': 1},
        'gate_margin': {'kind': 'number', 'default': 0.05, 'max': 1},
        'gate_min_judged': {'kind': 'number', 'default': 0.5, 'max': 1},
    } %}
    {% for description in described.values() %}
        {% do description.update({'operational': true}) %}
    {% endfor %}
    {{ return(described) }}
{% endmacro %}
