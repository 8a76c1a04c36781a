{#- The findings of one topic. dbt skips a model when a failed test hangs on its ancestors alone.
    Nothing descends from judgments__source_readiness, so a failure here skips nothing: a failed run
    can be studied, and the other source still publishes. -#}
{% test judgments_gate(model, topic) %}
    {% set gate = {
        'fail_calc': "coalesce(max(case when level = 'fail' then 2 else 1 end), 0)",
        'warn_if': '> 0', 'error_if': '> 1',
    } %}
    {{ config(**gate) }}
    -- depends_on: {{ ref('judgments__source_readiness') }}
    {% set findings %}
        select * from {{ ref('judgments__checks') }}
        where topic = '{{ topic }}'
    {% endset %}
    {{ insist_on_failing(gate, findings ~ " and level = 'fail'") }}
    {{ findings }}
{% endtest %}
