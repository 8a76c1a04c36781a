{% macro diagnostic_settings() %}
    {{ return({
        'correct_stopping': {'kind': 'boolean', 'default': true},
        'correct_trust': {'kind': 'boolean', 'default': true},
        'max_weight': {'kind': 'number', 'default': none, 'min': 1},
        'min_segment_clicks': {'kind': 'integer', 'default': 1000},
        'success_weight': {'kind': 'number', 'default': 1, 'min': 1},
        'sdbn_prior_grade': {'kind': 'number', 'default': 0.3, 'max': 1},
        'sdbn_prior_weight': {'kind': 'number', 'default': 0},
        'muted_diagnostics': {'kind': 'list', 'default': [], 'operational': true},
    }) }}
{% endmacro %}


{#- The sweep of the weight audit. Stored sums of weights are split at these levels. -#}
{% macro clip_levels() %}
    {{ return([2, 5, 10, 20, 50, 100, 200, 500, 1000, 10000]) }}
{% endmacro %}
