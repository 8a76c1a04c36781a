{#- Every `judgments__` var is read through `setting`, and described once in dbt_project.yml. -#}
{% macro setting(name) %}
    {% set description = var('click_judgments_settings')[name] %}
    {% set value = var('judgments__' ~ name, none) %}
    {% if value is none %}
        {{ return(project_name == 'click_judgments' if name == 'read_copy' else description.get('default')) }}
    {% endif %}
    {#- A value that came through env_var() is text, whatever it spells. -#}
    {% if value is string and description.kind not in ['text', 'choice', 'input', 'date'] %}
        {% set value = fromyaml(value, value) %}
    {% endif %}
    {% set problem = setting_problem(value, description) %}
    {% if problem %}
        {% do stop('judgments__' ~ name ~ ' must be ' ~ problem ~ ', not ' ~ value ~ '.') %}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{#- What the value should have been, or none when it is sound. -#}
{% macro setting_problem(value, description) %}
    {% set kind = description.kind %}
    {% set is_list = value is sequence and value is not string and value is not mapping %}
    {% if kind in ['number', 'integer'] %}
        {% set low, high = description.get('min', 0), description.get('max', 10 ** 12) %}
        {% if value is boolean or value is not number or not low <= value <= high
            or (kind == 'integer' and value is not integer) %}
            {{ return(('a whole number' if kind == 'integer' else 'a number') ~ ' from ' ~ low
                ~ (' to ' ~ high if 'max' in description else ' up')) }}
        {% endif %}
    {% elif kind == 'choice' and value | string not in description.choices | map('string') %}
        {{ return('one of ' ~ description.choices | join(', ')) }}
    {% elif kind == 'boolean' and value is not boolean %}
        {{ return('true or false') }}
    {% elif kind == 'text' and value is not string %}
        {{ return('text') }}
    {% elif kind == 'list' and not is_list %}
        {{ return('a list, such as [a, b]') }}
    {% elif kind == 'mapping' and value is not mapping %}
        {{ return('a mapping, such as {a: b}') }}
    {% elif kind == 'input' and not (value and (value is string or is_list)) %}
        {{ return('a file, a glob, a list of them, or a ref() or source()') }}
    {% elif kind == 'date' and not is_iso_date(value | string) %}
        {{ return('a date, such as 2026-01-31') }}
    {% elif kind == 'cutoffs' and not (is_list and value | select('number') | list | length == 3
        and value | length == 3 and 0 < value[0] < value[1] < value[2] <= 1) %}
        {{ return('three rising numbers above 0 and at most 1') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro is_iso_date(text) %}
    {% set found = modules.re.fullmatch(
        '([12]\\d{3})-(0[1-9]|1[0-2])-([0-3]\\d)'
        ~ '([T ]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d+)?)?(Z|[+-]\\d\\d:?\\d\\d)?)?', text) %}
    {% if not found %}
        {{ return(false) }}
    {% endif %}
    {% set first = modules.datetime.date(found[1] | int, found[2] | int, 1) %}
    {{ return((first + modules.datetime.timedelta(days=found[3] | int - 1)).month == first.month) }}
{% endmacro %}


{#- Ends the run with a message for the user. The command line shows what follows the prefix. -#}
{% macro stop(message) %}
    {% do exceptions.raise_compiler_error('click_judgments: ' ~ message) %}
{% endmacro %}


{% macro stop_if(condition, message) %}
    {% do stop(message) if condition %}
{% endmacro %}


{#- A setting that is a list of words, in lower case. -#}
{% macro lowered(name) %}
    {{ return(setting(name) | map('string') | map('lower')) }}
{% endmacro %}
