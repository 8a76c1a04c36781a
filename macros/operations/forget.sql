{#- dbt run-operation judgments_forget --args '{first: 2031-03-02, last: 2031-03-09, confirm: true}'

    Takes days out of the daily counts. Published versions stay as they are. It takes
    `confirm` for days that the last build's inputs did not hold, since those are lost for good. -#}
{% macro judgments_forget(first, last=none, confirm=false) %}
    {% do open_for_operation() %}
    {% set bounds = [first | string, (last or first) | string] %}
    {% for day in bounds if day | length != 10 or not is_iso_date(day) %}
        {% do stop('give a day such as 2026-01-31, not ' ~ day ~ '.') %}
    {% endfor %}
    {% set chosen = "day between cast('{}' as date) and cast('{}' as date)".format(*bounds) %}
    {% set days = query_if_built('judgments__counted_days', 'select day from @table where ' ~ chosen) %}
    {% do stop_if(not days,
        'no day from ' ~ bounds | join(' to ') ~ ' was counted.') %}
    {% set held = query_if_built('judgments__days',
        'select day from @table where impressions >= counted_impressions and ' ~ chosen) %}
    {% do stop_if(held | length < days | length and not confirm,
        'the logs of ' ~ (days | length - held | length) ~ ' of these days are gone, so their'
        ~ ' counts would be lost for good. To go on, add `confirm: true` to the arguments.') %}
    {% for name in built_ledgers(only_days=true) %}
        {% do delete_rows(relation_of(name), chosen) %}
    {% endfor %}
    {% do adapter.commit() %}
    {% do save_to_file() %}
    {% do log('click_judgments: Took ' ~ days | length ~ (' days' if days[1:] else ' day')
        ~ ' out of the counts. The next build regrades, and counts again what the inputs still hold.',
        info=true) %}
{% endmacro %}
