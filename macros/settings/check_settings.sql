{#- Stops on a `judgments__` var that is unknown or out of range, wherever it was set. -#}
{% macro check_settings() %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}
    {% set known = var('click_judgments_settings') %}
    {% set project_vars = adapter.config.vars.to_dict() %}
    {% for scope in [
        adapter.config.cli_vars, project_vars,
        project_vars.get('click_judgments', {}), project_vars.get(adapter.config.project_name, {})
    ] %}
        {% for name in scope if modules.re.match('(?i)judge?ments?_', name) %}
            {% if not name.startswith('judgments__') or name[11:] not in known %}
                {% do stop(name ~ ' is not a setting. Did you mean judgments__'
                    ~ closest_name(name.split('_', 1)[1].strip('_') | lower, known) ~ '?') %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% for name in known if var.has_var('judgments__' ~ name) %}
        {% do setting(name) %}
    {% endfor %}
    {% do stop_if(setting('agreement_fail') > setting('agreement_warn')
        and var('judgments__agreement_warn', none) is not none
        and var('judgments__agreement_fail', none) is not none,
        'judgments__agreement_fail must not be above judgments__agreement_warn.') %}
{% endmacro %}


{#- The name that shares the most pairs of neighbouring letters. -#}
{% macro closest_name(name, names) %}
    {% set scores = [] %}
    {% for other in names %}
        {% set ours, theirs = set(zip(name, name[1:])), set(zip(other, other[1:])) %}
        {% do scores.append(
            (ours.intersection(theirs) | length / ours.union(theirs) | length, other)) %}
    {% endfor %}
    {{ return((scores | max)[1]) }}
{% endmacro %}


{#- Settings as JSON, paths left out. `scope` is `all`, `labels` for those that can change a
    grade, or `counts` for those that change the daily counts. -#}
{% macro settings_json(scope) %}
    {% set values = reading_settings(setting) if scope == 'counts' else {} %}
    {% for name, description in var('click_judgments_settings').items() if description.kind != 'input' %}
        {% if scope == 'all' or description.get('recounts')
            or (scope == 'labels' and not description.get('operational')) %}
            {% set value = setting(name) %}
            {% if value is float and value == value | int %}
                {% set value = value | int %}
            {% elif description.kind == 'list' %}
                {% set value = value | map('string') | sort %}
            {% elif description.kind == 'mapping' %}
                {% set value = dict(zip(value | map('string'), value.values())) %}
            {% elif description.kind in ['date', 'choice'] and value is not none %}
                {% set value = value | string %}
            {% endif %}
            {#- Defaults stay out of the narrower scopes, so that a new setting recounts nothing.
                The score is always named, since its default is not that of format 1. -#}
            {% if scope == 'all' or name == 'score' or setting(name) != description.get('default') %}
                {% do values.update({name: value}) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(tojson(values, sort_keys=true)) }}
{% endmacro %}


{#- The settings that change how the logs behind the daily counts are read. `value_of` takes a
    setting's name and gives its value. -#}
{% macro reading_settings(value_of) %}
    {% set reading = {} %}
    {% for name in ['date_order', 'decimal_mark'] if value_of(name) %}
        {% do reading.update({name: value_of(name)}) %}
    {% endfor %}
    {% for name in ['column_map', 'encoding'] %}
        {% for input in ['impressions', 'clicks', 'events', 'ubi'] if value_of(name).get(input) %}
            {% do reading.setdefault(name, {}).update({input: value_of(name)[input]}) %}
        {% endfor %}
    {% endfor %}
    {{ return(reading) }}
{% endmacro %}
