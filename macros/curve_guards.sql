{% macro stop_on_bad_seed() %}
    {% if is_real_run() %}
        {% set first, faults = run_query('select min(case when segment is null then position end), '
            ~ count_where('not coalesce(propensity > 0 and last_position >= position, false)')
            ~ ' from ' ~ this)[0] %}
        {% if first != 1 or faults > 0 %}
            {% do stop('the seed curve (' ~ (setting('seed_curve') or 'judgments__position_propensities')
                ~ ') must start at position 1 in its rows without a segment, list each place once,'
                ~ ' and give each a propensity above 0.') %}
        {% endif %}
    {% endif %}
{% endmacro %}


{#- Only `auto` may fall back: a method that the user chose is fitted or is an error. -#}
{% macro stop_on_unfitted_method() %}
    {% set method = setting('propensity_method') %}
    {% if is_writing() and method in ['swaps', 'em', 'chain'] and has_click_log() %}
        {% if method != 'chain' and not dialect().runs_python %}
            {% do stop('judgments__propensity_method is ' ~ method ~ ', a Python fit that dbt cannot'
                ~ ' run on ' ~ target.type ~ '. Choose chain, or run `judgments propensity --pin`'
                ~ ' and choose seed.') %}
        {% endif %}
        {% for (reason,) in query_if_built('judgments__int_curve_choices',
            "select reason from @table where source = 'clicks' and method = 'seed'") %}
            {% do stop('judgments__propensity_method is ' ~ method ~ ', which cannot be fitted: '
                ~ reason) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro min_clicks_to_fit() %}
    {{ return(300) }}
{% endmacro %}
