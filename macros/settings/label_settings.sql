{% macro label_settings() %}
    {{ return({
        'propensity_method': {
            'kind': 'choice', 'default': 'auto', 'choices': ['auto', 'swaps', 'em', 'chain', 'seed'],
        },
        'seed_curve': {'kind': 'input', 'default': none},
        'score': {
            'kind': 'choice', 'default': 'auto',
            'choices': ['auto', 'relevance', 'weighted_clicks', 'ctr', 'sdbn', 'success'],
        },
        'grade_cutoffs': {'kind': 'cutoffs', 'default': [0.15, 0.40, 0.75]},
        'min_evidence': {'kind': 'number', 'default': 6},
        'min_users': {'kind': 'integer', 'default': 3},
        'weak_query_floor': {'kind': 'number', 'default': 0.8, 'max': 1},
        'min_events': {'kind': 'integer', 'default': 1000, 'operational': true},
        'agreement_warn': {'kind': 'number', 'default': 0.85, 'max': 1, 'operational': true},
        'agreement_fail': {'kind': 'number', 'default': 0.75, 'max': 1, 'operational': true},
        'anchor_set': {'kind': 'text', 'default': none, 'operational': true},
        'allow_unanchored': {'kind': 'boolean', 'default': false, 'operational': true},
        'max_volume_fall': {'kind': 'number', 'default': 0.5, 'max': 1, 'operational': true},
        'max_click_rate_fall': {'kind': 'number', 'default': 0.3, 'max': 1, 'operational': true},
        'max_changed_grades': {'kind': 'number', 'default': 0.4, 'max': 1, 'operational': true},
        'accept_changes': {'kind': 'boolean', 'default': false, 'operational': true},
    }) }}
{% endmacro %}
