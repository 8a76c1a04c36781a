{#- A host's settings for data tests outrank a package's own, and could turn a failed gate into a
    warning. Where they differ from `ours`, any row of `failures` is an error instead. -#}
{% macro insist_on_failing(ours, failures) %}
    {% if execute and flags.WHICH in ['build', 'test'] and not is_dry_run() %}
        {% set expected = dict({'fail_calc': 'count(*)', 'error_if': '!= 0', 'limit': none}, **ours) %}
        {% set overridden = ['severity'] if config.get('severity') | lower != 'error' else [] %}
        {% for name, value in expected.items() if config.get(name) != value %}
            {% do overridden.append(name) %}
        {% endfor %}
        {% if overridden and run_query('select 1 from (' ~ failures ~ '\n) as failures limit 1') %}
            {% do stop('this gate failed. It is reported as an error, because the project sets `'
                ~ overridden[0] ~ '` for data tests.') %}
        {% endif %}
    {% endif %}
{% endmacro %}
