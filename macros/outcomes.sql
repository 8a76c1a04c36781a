{#- Rows set aside by a rule, as opposed to rows that are broken. Only the latter can fail a run. -#}
{% macro is_faulty(outcome) -%}
    not {{ is_one_of(outcome, [
        'used', 'duplicate', 'bot', 'filtered', 'resorted', 'awaiting_clicks', 'outside_window',
        'late', 'counted_earlier', 'earlier_request', 'other_event_type', 'no_click', 'no_time',
        'no_document', 'no_results', 'no_grade', 'empty_row', 'dated_ahead', 'replaced_at_once',
        'placeholder_query', 'shared_positions', 'hit_list_ignored',
    ]) }}
{%- endmacro %}


{#- Finding a row's fault takes about as long as reading it, so the passes that follow
    judgments__int_irregular_impressions look for one only if that found some. An ignored UBI hit
    has a fault too, though it fails no run. -#}
{% macro is_sound(impressions) %}
    {% do ref('judgments__int_irregular_impressions') %}
    {% set counts = query_if_built('judgments__int_irregular_impressions',
        'select count(*) from @table where ' ~ is_faulty('outcome')
        ~ " or outcome = 'hit_list_ignored'") %}
    {{ return('true' if counts and counts[0][0] == 0 else impressions ~ '.fault is null') }}
{% endmacro %}
