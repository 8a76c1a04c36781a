{#- Rows set aside by a rule, as opposed to rows that are broken. Only the latter can fail a run. -#}
{% macro is_faulty(outcome) -%}
    not {{ is_one_of(outcome, [
        'used', 'duplicate', 'bot', 'filtered', 'resorted', 'awaiting_clicks', 'outside_window',
        'late', 'counted_earlier', 'earlier_request', 'other_event_type', 'no_click', 'no_time',
        'no_document', 'no_results', 'no_grade', 'empty_row', 'dated_ahead',
    ]) }}
{%- endmacro %}
