{#- A data test can only say how many rows failed, so findings and outcomes are logged in words.
    Each of `rows` is one line. -#}
{% macro announce(rows) %}
    {% for row in rows %}
        {% do log('click_judgments: ' ~ row[0], info=true) %}
    {% endfor %}
{% endmacro %}


{% macro findings_in(table) -%}
    select '[' || level || '] ' || source || ': ' || message from {{ table }}
    order by source, level, name, message
{%- endmacro %}


{% macro announce_diagnostics() %}
    {% do announce(run_query(findings_in(this))) if is_real_run() %}
{% endmacro %}


{% macro announce_run(has_ended) %}
    {% do announce(query_if_built('judgments__checks', findings_in('@table'))) %}
    {% if not has_ended %}
        {% do announce([['nothing was published, since this run built only some of the models.'
            ~ ' To publish, select +judgments__current.']]) %}
    {% else %}
        {% do announce(query_if_built('judgments__int_decisions', "
            select source || ': ' || case
                when product = 'pairs' then size || ' preference pairs ' || case
                    when outcome = 'published' then 'published as pair version ' || version
                    when outcome = 'held' and hold_reason is distinct from 'too_few_events'
                        then 'held, since the same were retracted'
                    else outcome
                end
                when outcome = 'published' then 'published version ' || version
                when outcome = 'unchanged' then 'no grade changed'
                else 'no grades published'
            end || '.'
            from @table where product = 'grades' or size > 0 order by product, source")) %}
    {% endif %}
{% endmacro %}
