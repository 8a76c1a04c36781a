{#- Which inputs are given. A model whose input is not is disabled, and leaves no table. -#}

{% macro has_input(name) %}
    {{ return(is_named(name) or (name in demo_inputs() and is_demo())) }}
{% endmacro %}


{% macro enabled_with(input) %}
    {{ return(config(enabled=has_input(input))) }}
{% endmacro %}


{% macro has_click_log() %}
    {{ return(has_input('impressions') or has_input('ubi')) }}
{% endmacro %}


{% macro has_click_feed() %}
    {{ return(has_click_log() and (has_input('clicks') or has_input('ubi'))) }}
{% endmacro %}


{% macro has_event_feed() %}
    {{ return(has_click_log() and (has_input('events') or has_input('ubi'))) }}
{% endmacro %}


{#- The inputs that are read whole on every run, and not by the day. -#}
{% macro has_whole_inputs() %}
    {{ return(has_input('ubi') or has_input('human_grades') or has_input('retrievals')
        or has_input('runs') or has_input('documents') or has_input('model_scores')
        or has_input('query_aliases')) }}
{% endmacro %}


{% macro given_sources() %}
    {{ return(['clicks'] * has_click_log() + ['citations'] * has_input('retrievals')) }}
{% endmacro %}


{#- What stands between the rows of clicks and those of citations. -#}
{% macro union_of_sources() %}
    {{ return('union all' if has_click_log() and has_input('retrievals') else '') }}
{% endmacro %}


{#- Some columns of a model that needs an input, listed by type; no rows without that input. -#}
{% macro ref_or_empty(name, is_given) %}
    {{ return(typed_select(is_given and ref_in_view(name), kwargs)) }}
{% endmacro %}


{#- var() would render a ref() in the value, and so make every model that asks depend on it. -#}
{% macro is_named(name) %}
    {% set key = 'judgments__' ~ name %}
    {% if not var.has_var(key) %}
        {{ return(false) }}
    {% endif %}
    {% set project = adapter.config.vars.to_dict() %}
    {% for scope in [adapter.config.cli_vars, project.get('click_judgments', {}), project]
        if key in scope %}
        {{ return(scope[key] is not none) }}
    {% endfor %}
{% endmacro %}


{#- The demo is read only by the cloned project, and only while no input is named. -#}
{% macro is_demo() %}
    {% if project_name != 'click_judgments' %}
        {{ return(false) }}
    {% endif %}
    {% for name in demo_inputs() + ['ubi'] if is_named(name) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}


{% macro demo_inputs() %}
    {{ return(['impressions', 'clicks', 'events', 'human_grades', 'retrievals', 'runs']) }}
{% endmacro %}


{#- Also makes the caller wait for each ref() and source() among the inputs. -#}
{% macro require_a_log() %}
    {% for name in input_names() %}
        {% do input_locations(name) %}
    {% endfor %}
    {% if is_reading() and not has_click_log() %}
        {% do stop('there is no log to read. Set judgments__impressions, judgments__ubi or '
            ~ 'judgments__retrievals.') if not has_input('retrievals') %}
        {% for name in ['clicks', 'events'] if has_input(name) %}
            {% do stop(
                'judgments__%s needs the searches too. Set judgments__impressions.' % name) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{#- The feeds of a click log that are given, each with the column that holds its time. -#}
{% macro feeds() %}
    {{ return(dict([('impressions', 'shown_at')] + [('clicks', 'clicked_at')] * has_click_feed()
        + [('events', 'occurred_at')] * has_event_feed())) }}
{% endmacro %}
