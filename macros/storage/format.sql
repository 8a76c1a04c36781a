{#- The format of the ledgers. Every build records it, and click_judgments.warehouse repeats it.
    A column that a ledger gains needs no new format; anything that older code would misread does. -#}
{% macro format_version() %}
    {{ return(2) }}
{% endmacro %}


{#- Format 1 did not record itself. -#}
{% macro stored_format() %}
    {{ return(last_build().get('format_version') or 1) }}
{% endmacro %}


{% macro refuse_newer_format() %}
    {% set found = stored_format() %}
    {% if found > format_version() %}
        {% do stop('this warehouse is in format ' ~ found ~ ', and this release knows formats up to '
            ~ format_version() ~ '. Upgrade click_judgments.') %}
    {% endif %}
{% endmacro %}


{#- Each step can be repeated, since a run may be killed before it records the new format. -#}
{% macro migrate() %}
    {% if stored_format() < 2 %}
        {% do narrow_positions() %}
        {% do record_reading_settings() %}
    {% endif %}
{% endmacro %}


{#- In format 1, a UBI log made these columns wider than the public tables allow. -#}
{% macro narrow_positions() %}
    {% if is_built('judgments__daily_counts') %}
        {% set counts = relation_of('judgments__daily_counts') %}
        {% for name, type in column_types(counts).items()
            if name in ['position', 'original_position'] and type | lower == 'bigint' %}
            {% call statement() %}
                alter table {{ counts }} alter column {{ name }} type integer
            {% endcall %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{#- Format 1 did not note how a day's logs were read. All days get the settings of the last run
    that counted, so that only a change from now on asks for their raw logs. -#}
{% macro record_reading_settings() %}
    {% for (last,) in ask('judgments__counted_days', 'select max(build_id) from @table') if last %}
        {% set reading = reading_settings(fromjson(
            ask('judgments__builds', 'select settings from @table where build_id = ' ~ last)[0][0])) %}
        {% for (before,) in ask('judgments__counted_days', 'select distinct count_settings from @table')
            if reading %}
            {% do update_rows(relation_of('judgments__counted_days'),
                {'count_settings': quoted(tojson(dict(fromjson(before), **reading), sort_keys=true))},
                'count_settings = ' ~ quoted(before)) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
