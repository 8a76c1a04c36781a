{#- Rows set aside by a rule, as opposed to rows that are broken. Only the latter can fail a run. -#}
{% macro is_faulty(outcome) -%}
    not {{ is_one_of(outcome, '
        used duplicate bot filtered resorted awaiting_clicks outside_window late counted_earlier
        earlier_request other_event_type no_click no_time no_document no_results no_grade
        empty_row dated_ahead replaced_at_once placeholder_query shared_positions hit_list_ignored
        advert out_of_stock repeated_search clicks_missing
    '.split()) }}
{%- endmacro %}


{#- Finding a row's fault takes about as long as reading it. So the passes that follow
    judgments__int_logged_requests look for one only if that found some. -#}
{% macro log_has(sign) %}
    {% do ref('judgments__int_logged_requests') %}
    {% set found = query_if_built('judgments__int_logged_requests', 'select ' ~ sign ~ ' from @table limit 1') %}
    {{ return(not found or found[0][0]) }}
{% endmacro %}


{#- True for an impression that could be read. -#}
{% macro is_sound() %}
    {{ return('fault is null' if log_has('has_unsound_rows') else 'true') }}
{% endmacro %}


{#- True for a result that a person could freely choose: no advert, and in stock. -#}
{% macro is_free() -%}
    coalesce(placement = 'pinned', true)
{%- endmacro %}


{#- The findings that are no more than how sites and their users are. -#}
{% macro ordinary_habits() %}
    {{ return('tabs replaced_at_once placeholder_query advert out_of_stock repeated_search'.split()) }}
{% endmacro %}
