{% macro counting_settings() %}
    {{ return({
        'dwell_seconds': {'kind': 'number', 'default': 20, 'recounts': true},
        'dwell_unit': {
            'kind': 'choice', 'default': none, 'recounts': true,
            'choices': ['seconds', 'milliseconds', 'microseconds'],
        },
        'min_view_seconds': {'kind': 'number', 'default': 2, 'recounts': true},
        'keep_shared_positions': {'kind': 'boolean', 'default': false, 'recounts': true},
        'placeholder_queries': {
            'kind': 'list', 'recounts': true,
            'default': [
                '*', '*:*', '***', 'n/a', '(not set)', '(not provided)', '(other)', '(none)', '(empty)',
                '[redacted]', '<redacted>', '(redacted)', '[removed]', '[masked]', '[filtered]',
                'undefined', '[object object]', '{search_term_string}', '{searchterms}',
            ],
        },
        'success_events': {
            'kind': 'list', 'recounts': true,
            'default': ['add_to_cart', 'purchase', 'subscribe', 'download'],
        },
        'segment_by': {'kind': 'text', 'default': none, 'recounts': true},
        'keep_case': {'kind': 'boolean', 'default': false, 'recounts': true},
        'first_position': {
            'kind': 'choice', 'default': 'auto', 'choices': ['auto', 0, 1], 'recounts': true,
        },
        'keep_refined_requests': {'kind': 'boolean', 'default': false, 'recounts': true},
        'relevance_sorts': {
            'kind': 'list', 'recounts': true,
            'default': ['relevance', 'relevancy', 'default', 'score', '_score', 'best_match', 'none'],
        },
        'bot_searches_per_hour': {'kind': 'integer', 'default': 200, 'recounts': true},
        'placeholder_ids': {
            'kind': 'list', 'recounts': true,
            'default': [
                'anonymous', 'anon', 'guest', 'unknown', 'undefined', 'null', 'none', 'nil', 'nan',
                'n/a', '(not set)', '-', '0', '-1', '00000000-0000-0000-0000-000000000000',
            ],
        },
        'read_copy': {
            'kind': 'boolean', 'default': project_name == 'click_judgments', 'operational': true,
        },
        'lookback_days': {'kind': 'integer', 'default': 3, 'max': 36500, 'operational': true},
        'batch_impressions': {'kind': 'integer', 'default': 12000000, 'min': 1, 'operational': true},
        'backfill_from': {'kind': 'date', 'default': none, 'operational': true},
        'replace_shrunken_days': {'kind': 'boolean', 'default': false, 'operational': true},
        'accept_mixed_settings': {'kind': 'boolean', 'default': false, 'operational': true},
        'window_days': {'kind': 'integer', 'default': 90, 'min': 1, 'max': 100000},
        'as_of': {'kind': 'date', 'default': none, 'operational': true},
    }) }}
{% endmacro %}
