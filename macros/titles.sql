{#- The rows of a relation that has `context` and `doc_id`, with some fields of their documents. A
    field comes from the document's row for that very context, else from its row for `all`. The
    commands and the report call this too. -#}
{% macro with_titles(rows, documents=none, fields=['title', 'url']) %}
    {% set documents = documents or '(%s)' % ref_or_empty(
        'judgments__titles', has_input('documents'), text='context doc_id title url', boolean='in_stock') %}
    select
        untitled.*{% for field in fields %},
        coalesce(own.{{ field }}, general.{{ field }}) as {{ field }}{% endfor %}
    from {{ rows }} as untitled
    left join {{ documents }} as own using (context, doc_id)
    left join {{ documents }} as general
        on untitled.doc_id = general.doc_id and general.context = 'all'
{% endmacro %}


{#- The current grades, for the two views that put results in their best order. Results of one grade
    keep the order that they had, since what parts them is mostly noise. `satisfied_rate` is
    satisfied clicks per examination, with the clicks of unknown dwell as they were estimated. -#}
{% macro best_orders() %}
    select
        *,
        relevance * coalesce(estimated_satisfied / nullif(satisfied_clicks, 0), 1) as satisfied_rate,
        row_number() over (
            partition by source, query_id
            order by grade desc, mean_position, {{ dialect().byte_order('doc_id') }}
        ) as best_position
    from ({{ published_grades() }}) as labels
{% endmacro %}
