{#- dbt run-operation judgments_forget --args '{first: 2031-03-02, last: 2031-03-09}'

    Takes days out of the daily counts. Published versions stay as they are. -#}
{% macro judgments_forget(first, last=none) %}
    {% do open_for_operation() %}
    {% set bounds = [first | string, (last or first) | string] %}
    {% for day in bounds if day | length != 10 or not is_iso_date(day) %}
        {% do stop('give a day such as 2026-01-31, not ' ~ day ~ '.') %}
    {% endfor %}
    {% set chosen = "day between cast('{}' as date) and cast('{}' as date)".format(*bounds) %}
    {% set days = query_if_built('judgments__counted_days', 'select day from @table where ' ~ chosen) %}
    {% if not days %}
        {% do stop('no day from ' ~ bounds | join(' to ') ~ ' was counted.') %}
    {% endif %}
    {% for name in built_ledgers(only_days=true) %}
        {% do delete_rows(relation_of(name), chosen) %}
    {% endfor %}
    {% do adapter.commit() %}
    {% do save_to_file() %}
    {% do log('click_judgments: Took ' ~ days | length ~ (' days' if days[1:] else ' day')
        ~ ' out of the counts. The next build regrades, and counts again what the inputs still hold.',
        info=true) %}
{% endmacro %}
