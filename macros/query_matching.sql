{#- Matches query text from a user's file to the log. `rows` has `context` and `query`, and gains
    `own_text`, the normalised query, and `own_id`. A log may hold only the SHA-256 of a query, as
    typed or normalised, so three ids are tried against `known_queries`. The text's own is the
    fallback. -#}
{% macro with_own_id(rows, known_queries) %}
    {% set forms = ['own_text', dialect().sha256('query'), dialect().sha256('own_text')] %}
    select
        given.*,
        coalesce(known_1, known_2, known_3, id_1) as own_id
    from (
        select
            *{% for form in forms %},
            {{ query_id('context', form) }} as id_{{ loop.index }}{% endfor %}
        from (select *, {{ normalised_query('query') }} as own_text from {{ rows }}) as spelt
    ) as given
    {% for n in [1, 2, 3] %}
    left join (select query_id as known_{{ n }} from {{ known_queries }}) as ids_{{ n }}
        on id_{{ n }} = known_{{ n }}
    {% endfor %}
{% endmacro %}


{#- The same, and `query_id` and `normalised_query` too. If `tents` is an alias of `tent`, its rows
    get those of `tent`. -#}
{% macro with_query_id(rows, known_queries) %}
    {% set known = '(select query_id from %s union select alias_id from (%s) as aliases) as ids'
        % (known_queries, aliases()) if has_input('query_aliases') else known_queries %}
    select
        spelt.*,
        coalesce(aliases.query_id, spelt.own_id) as query_id,
        coalesce(aliases.query, spelt.own_text) as normalised_query
    from ({{ with_own_id(rows, known) }}) as spelt
    left join ({{ aliases() }}) as aliases on spelt.own_id = aliases.alias_id
{% endmacro %}
