{#- Counts are stored by spelling, and pooled when they are read, so an alias recounts nothing.
    `pooled_id` is the query that some rows count for, once `join_aliases` has joined them. -#}
{% macro pooled_id(rows) %}
    {{ return(('coalesce(aliases.query_id, {}.query_id)' if has_input('query_aliases')
        else '{}.query_id').format(rows)) }}
{% endmacro %}


{% macro join_aliases(rows) %}
    {{ return('left join %s as aliases on %s.query_id = aliases.alias_id'
        % (ref_in_view('judgments__int_aliases'), rows) if has_input('query_aliases') else '') }}
{% endmacro %}


{% macro aliases() %}
    {{ return(ref_or_empty('judgments__int_aliases', has_input('query_aliases'),
        bigint='alias_id query_id', text='query')) }}
{% endmacro %}
