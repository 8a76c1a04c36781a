{% macro signal_names() %}
    {{ return('
        share_of_best satisfied_rate click_rate satisfied_share sole_click_rate success_rate
    '.split()) }}
{% endmacro %}


{#- A fitted scale would override these settings, so where one is given nothing is fitted. -#}
{% macro setting_against_calibration() %}
    {% for name in ['grade_cutoffs', 'weak_query_floor', 'success_weight']
        if var('judgments__' ~ name, none) is not none %}
        {{ return(name) }}
    {% endfor %}
    {{ return('score' if setting('score') != 'auto' else none) }}
{% endmacro %}


{% macro may_calibrate() %}
    {{ return(has_click_log() and has_input('human_grades')) }}
{% endmacro %}


{#- The calibrated score, which is on the scale of the human grades. -#}
{% macro blend(signals, weights) -%}
    round(1e9 * (
        {{ weights }}.intercept
        {%- for name in signal_names() %}
        + {{ weights }}.{{ name }}_weight * {{ signals }}.{{ name }}
        {%- endfor %}
    )) / 1e9
{%- endmacro %}


{#- The grade of a calibrated score, by the fit's own cut-offs. -#}
{% macro fitted_grade(score) %}
    {{ return(grade_of(score, ['cutoff_1', 'cutoff_2', 'cutoff_3'])) }}
{% endmacro %}


{#- The fit that grades clicks in this run; no row if there is none. A partial run may find one
    that was made under other settings. -#}
{% macro used_calibration() %}
    {{ return('select * from (' ~ calibration() ~ ') as fit where '
        ~ ('false' if setting_against_calibration() else "outcome = 'used'")) }}
{% endmacro %}


{% macro calibration() %}
    {{ return(ref_or_empty('judgments__int_calibration', may_calibrate(), text='source outcome',
        double='intercept cutoff_1 cutoff_2 cutoff_3 ' ~ signal_names() | join('_weight ') ~ '_weight')) }}
{% endmacro %}
