{#- Later than any logged time. -#}
{% macro end_of_time() -%}
    cast('9999-01-01' as timestamp)
{%- endmacro %}


{#- The post-hook of judgments__int_clicks, which every daily count follows. -#}
{% macro guard_dwell_unit() %}
    {% if is_real_run() and setting('dwell_unit') is none %}
        {% set implausible %}
            select {{ day_of('shown_at') }} from {{ this }}
            where dwell_seconds > 0
            group by 1
            having count(*) >= 20 and 4 * {{ count_where('dwell_seconds > 1800') }} > count(*)
            order by 1
            limit 1
        {% endset %}
        {% for (day,) in run_query(implausible) %}
            {% do stop('many values of dwell_seconds' ~ (' on ' ~ day if day.year > 1900 else '')
                ~ ' are over half an hour, so they are probably not seconds. Set'
                ~ ' judgments__dwell_unit to milliseconds, microseconds or seconds.') %}
        {% endfor %}
    {% endif %}
{% endmacro %}
