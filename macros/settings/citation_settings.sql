{% macro citation_settings() %}
    {{ return({
        'citation_curve': {'kind': 'choice', 'default': 'auto', 'choices': ['auto', 'flat']},
        'citation_populations': {'kind': 'choice', 'default': 'newest', 'choices': ['newest', 'all']},
        'citation_model': {'kind': 'text', 'default': none},
        'citation_chunking': {'kind': 'text', 'default': none},
        'click_pairs': {'kind': 'boolean', 'default': true, 'operational': true},
        'pair_weight_cap': {'kind': 'number', 'default': 5, 'min': 1, 'operational': true},
        'max_pair_documents': {'kind': 'integer', 'default': 200, 'min': 2, 'operational': true},
        'min_pair_margin': {'kind': 'number', 'default': 1, 'max': 100, 'operational': true},
        'pair_accuracy_warn': {'kind': 'number', 'default': 0.65, 'max': 1, 'operational': true},
        'pair_accuracy_fail': {'kind': 'number', 'default': 0.55, 'max': 1, 'operational': true},
    }) }}
{% endmacro %}
