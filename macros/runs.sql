{#- What the run log keeps of a decision. -#}
{% macro run_columns() %}
    {{ return([
        'findings', 'window_start', 'window_end', 'requests', 'impressions', 'clicks',
        'satisfied_clicks', 'candidates', 'labels', 'changed_grades', 'anchor_set',
    ] + agreement_columns()) }}
{% endmacro %}


{% macro agreement_columns() %}
    {{ return(['pairs', 'exact', 'within_one', 'kappa', 'pairwise_accuracy', 'mistakes_caught']) }}
{% endmacro %}


{#- A data test can only say how many rows failed, so the run's findings are logged in words. -#}
{% macro announce_run(has_ended) %}
    {% for source, level, text in ask('judgments__checks',
        'select source, level, message from @table order by source, level, name, message') %}
        {% do log('click_judgments: [' ~ level ~ '] ' ~ source ~ ': ' ~ text, info=true) %}
    {% endfor %}
    {% if not has_ended %}
        {% do log('click_judgments: nothing was published, since this run built only some of the'
            ~ ' models. To publish, select +judgments__current.', info=true) %}
    {% else %}
        {% for source, outcome, version in ask('judgments__decisions',
            'select source, outcome, next_version from @table order by source') %}
            {% do log('click_judgments: ' ~ source ~ ': ' ~ {
                'published': 'published version ' ~ version, 'unchanged': 'no grade changed',
            }.get(outcome, 'no grades published') ~ '.', info=true) %}
        {% endfor %}
        {% for source, outcome, version, pairs in ask('judgments__pair_decisions',
            'select source, outcome, next_version, pairs from @table where pairs > 0 order by source') %}
            {% do log('click_judgments: ' ~ source ~ ': ' ~ pairs ~ ' preference pairs ' ~ {
                'published': 'published as pair version ' ~ version, 'unchanged': 'unchanged',
                'retracted': 'held, since the same were retracted',
            }.get(outcome, outcome) ~ '.', info=true) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
