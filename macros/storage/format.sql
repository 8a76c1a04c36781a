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
        {% do drop_format_1_working_tables() %}
    {% endif %}
{% endmacro %}


{#- They had no prefix, and some hold the raw logs. The views that read them go first. -#}
{% macro drop_format_1_working_tables() %}
    {% for name in '
        pairs source_readiness grade_sensitivity review_candidates citation_drift citation_signals
        log_review agreement_figures anchors answer_chunks answer_docs answers chained_curves
        click_horizon clicked_results clicks compared_labels curve_choices curves decisions evidence
        fit_counts fitted_curves human_labels human_ratings input_faults irregular_impressions
        logged_days logged_queries logged_requests overused_ids pair_decisions position_counts
        positions proposals query_agreement query_totals repeating_ids request_times requests
        run_results seed_curve stg_unused_records successes traffic ubi_records unused_actions
        used_curves weighted_pairs
    '.split() if is_built('judgments__' ~ name) %}
        {% do adapter.drop_relation(load_relation(relation_of('judgments__' ~ name))) %}
    {% endfor %}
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
    {% for (last,) in query_if_built('judgments__counted_days', 'select max(build_id) from @table') if last %}
        {% set reading = reading_settings(fromjson(
            query_if_built('judgments__builds', 'select settings from @table where build_id = ' ~ last)[0][0]).get) %}
        {% for (before,) in query_if_built('judgments__counted_days', 'select distinct count_settings from @table')
            if reading %}
            {% do update_rows(relation_of('judgments__counted_days'),
                {'count_settings': quoted(tojson(dict(fromjson(before), **reading), sort_keys=true))},
                'count_settings = ' ~ quoted(before)) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
