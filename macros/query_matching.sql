{#- The rows of a relation that has `context` and `query`, with `query_id` and `normalised_query`.
    Where the log holds only a query's SHA-256, the text finds it, as given or normalised. -#}
{% macro with_query_id(rows, known_queries) %}
    {% set forms = ['normalised_query', dialect().sha256('query'), dialect().sha256('normalised_query')] %}
    select
        given.*,
        coalesce(known_1.query_id, known_2.query_id, known_3.query_id, given.id_1) as query_id
    from (
        select
            *{% for form in forms %},
            {{ query_id('context', form) }} as id_{{ loop.index }}{% endfor %}
        from (select *, {{ normalised_query('query') }} as normalised_query from {{ rows }}) as spelt
    ) as given
    {% for form in forms %}
    left join (select query_id from {{ known_queries }}) as known_{{ loop.index }}
        on given.id_{{ loop.index }} = known_{{ loop.index }}.query_id
    {% endfor %}
{% endmacro %}
