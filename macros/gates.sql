{#- A host's settings for data tests outrank a package's own, and could turn a failed gate into a
    warning. Where they differ from `ours`, any row of `failures` is an error instead. -#}
{% macro insist_on_failing(ours, failures) %}
    {% if execute and flags.WHICH in ['build', 'test'] and not is_dry_run() %}
        {% set expected = dict(
            {'severity': 'error', 'fail_calc': 'count(*)', 'error_if': '!= 0', 'limit': none}, **ours) %}
        {% for name, value in expected.items() if config.get(name) | lower != value | lower %}
            {% do stop_if(run_query('select 1 from (' ~ failures ~ '\n) as failures limit 1'),
                'this gate failed. It is reported as an error, because the project sets `'
                ~ name ~ '` for data tests.') %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{#- The columns of one finding. `text` is as for `message`, and `source` is SQL. -#}
{% macro finding(name, text, level='warn', source='source') -%}
    {{ source }} as source, '{{ name }}' as name, '{{ level }}' as level,
    {{ message(text) }} as message
{%- endmacro %}
