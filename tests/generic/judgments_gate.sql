{#- The findings of one topic. These tests hang on the run log, the last table built, so that a
    failure skips nothing: a failed run can be studied, and the other source still publishes. -#}
{% test judgments_gate(model, topic) %}
    {{ config(
        fail_calc="coalesce(max(case when level = 'fail' then 2 else 1 end), 0)",
        warn_if='> 0', error_if='> 1'
    ) }}
    -- After {{ model }}
    select * from {{ ref('judgments__checks') }}
    where topic = '{{ topic }}'
{% endtest %}
