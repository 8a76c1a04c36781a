{% macro stop_on_bad_seed() %}
    {% if is_real_run() %}
        {% set first, faults = run_query('select min(case when segment is null then position end), '
            ~ count_where('not coalesce(propensity > 0 and last_position >= position, false)')
            ~ ' from ' ~ this)[0] %}
        {% do stop_if(first != 1 or faults > 0,
            'the seed curve (' ~ (setting('seed_curve') or 'judgments__position_propensities')
            ~ ') must start at position 1 in its rows without a segment, list each place once,'
            ~ ' and give each a propensity above 0.') %}
    {% endif %}
{% endmacro %}


{% macro min_clicks_to_fit() %}
    {{ return(300) }}
{% endmacro %}
