{#- What stops a run before it touches the daily counts. -#}

{% macro how_to_start_afresh() %}
    {{ return('To start afresh with another log, point JUDGMENTS_DB at another file, or build in'
        ~ ' another schema.') }}
{% endmacro %}


{#- The post-hook of judgments__int_continuity, which every daily ledger follows. Another log is the
    likelier cause of stale days, so it is named first. -#}
{% macro guard_days() %}
    {% if is_real_run() %}
        {% for found in run_query('select * from ' ~ this) %}
            {% if found.lacks_counted_searches and not setting('replace_shrunken_days') %}
                {% do stop('this is not the log that the warehouse holds: of ' ~ found.searches_sought
                    ~ ' searches counted earlier on the same days, it has ' ~ found.searches_found ~ '. '
                    ~ how_to_start_afresh() ~ ' If it is a correction, build once with'
                    ~ ' judgments__replace_shrunken_days: true.') %}
            {% elif found.is_unfamiliar and not setting('accept_changes') %}
                {% do stop('this is not the log that the warehouse holds: of ' ~ found.results_sampled
                    ~ ' of its newest results, ' ~ found.results_known ~ ' were shown for the same query'
                    ~ ' before. ' ~ how_to_start_afresh() ~ ' If your ids have really changed, build once'
                    ~ ' with judgments__accept_changes: true.') %}
            {% endif %}
        {% endfor %}

        {#- Days that were counted under other settings, and cannot be counted again. -#}
        {% if not setting('accept_mixed_settings') %}
            {% for days, first, last in query_if_built('judgments__days', 'select count(*), min(day), max(day)'
                ~ ' from @table where is_in_window and is_stale and not is_recounted') if days > 0 %}
                {% set before = query_if_built('judgments__counted_days',
                    "select count_settings from @table where day = cast('" ~ last ~ "' as date)") %}
                {% do stop(days ~ ' days of the window (' ~ first ~ ' to ' ~ last ~ ') were counted with'
                    ~ ' other settings, and the inputs no longer hold all their rows. Changed from the'
                    ~ ' defaults then: ' ~ before[0][0] ~ '; now: ' ~ settings_json('counts') ~ '.'
                    ~ ' Restore the raw logs of those days, undo the change, shorten'
                    ~ ' judgments__window_days, take the days out with `judgments forget`, or set'
                    ~ ' judgments__accept_mixed_settings: true.') %}
            {% endfor %}
        {% endif %}
    {% endif %}
{% endmacro %}
