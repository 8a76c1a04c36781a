{#- A data test can only say how many rows failed, so the run's findings are logged in words. -#}
{% macro announce_run(has_ended) %}
    {% for source, level, text in query_if_built('judgments__checks',
        'select source, level, message from @table order by source, level, name, message') %}
        {% do log('click_judgments: [' ~ level ~ '] ' ~ source ~ ': ' ~ text, info=true) %}
    {% endfor %}
    {% if not has_ended %}
        {% do log('click_judgments: nothing was published, since this run built only some of the'
            ~ ' models. To publish, select +judgments__current.', info=true) %}
    {% else %}
        {% for source, outcome, version in query_if_built('judgments__int_decisions',
            "select source, outcome, version from @table where product = 'grades' order by source") %}
            {% do log('click_judgments: ' ~ source ~ ': ' ~ {
                'published': 'published version ' ~ version, 'unchanged': 'no grade changed',
            }.get(outcome, 'no grades published') ~ '.', info=true) %}
        {% endfor %}
        {% for source, outcome, version, pairs, is_retracted in query_if_built('judgments__int_decisions',
            "select source, outcome, version, size, outcome = 'held' and hold_reason is distinct"
            ~ " from 'too_few_events' from @table where product = 'pairs' and size > 0 order by source") %}
            {% do log('click_judgments: ' ~ source ~ ': ' ~ pairs ~ ' preference pairs '
                ~ ('published as pair version ' ~ version if outcome == 'published' else outcome)
                ~ (', since the same were retracted' if is_retracted else '') ~ '.', info=true) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
