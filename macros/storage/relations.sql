{% macro our_models(tag=none) %}
    {% set found = [] %}
    {% for node in graph.nodes.values() | selectattr('package_name', 'eq', 'click_judgments')
        | selectattr('resource_type', 'eq', 'model') if not tag or tag in node.tags %}
        {% do found.append(node) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{#- One of our tables by name, without making it a parent in the graph. One that is disabled, or
    no longer a model, is looked for beside judgments__builds. -#}
{% macro relation_of(name) %}
    {% set node = graph.nodes.get('model.click_judgments.' ~ name) %}
    {% set place = node or graph.nodes['model.click_judgments.judgments__builds'] %}
    {{ return(api.Relation.create(place.database, place.schema, node.alias if node else name,
        type='table')) }}
{% endmacro %}


{#- Every table and view of ours that the warehouse holds, whether or not it is a model today. -#}
{% macro existing_relations(but=[]) %}
    {% set nodes, found = our_models(), [] %}
    {% set aliases = nodes | map(attribute='alias') | list %}
    {% for database, schema in set(zip(nodes | map(attribute='database'), nodes | map(attribute='schema'))) %}
        {% for row in run_query(dialect().list_tables(quoted(database), quoted(schema), schema))
            if row[1] not in but and (row[1].startswith('judgments__') or row[1] in aliases) %}
            {% do found.append(adapter.get_relation(database, schema, row[1])) %}
        {% endfor %}
    {% endfor %}
    {{ return(found | select | list) }}
{% endmacro %}


{% macro is_built(name) %}
    {{ return(execute and load_relation(relation_of(name)) is not none) }}
{% endmacro %}


{#- Each column's name and type, as the warehouse spells it. -#}
{% macro column_types(relation) %}
    {% set types = {} %}
    {% for column in run_query(input_dialect().describe(relation, quoted(relation))) %}
        {% do types.update({column[0]: column[1]}) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}


{% macro without_rows(query) %}
    {{ return('select * from (\n' ~ query ~ '\n) as no_rows where false') }}
{% endmacro %}


{#- What earlier runs left in a ledger: some columns, listed by type as in `text='source doc_id'`.
    One that the ledger has yet to gain is null, and there are no rows before the first run. -#}
{% macro stored(name) %}
    {% set table = is_built(name) and relation_of(name) %}
    {{ return(typed_select(table, kwargs, table and column_types(table))) }}
{% endmacro %}


{#- Some columns of a table, listed by type. Each is a typed null if there is no table, or if
    `present` is given and lacks it. With no table there are no rows. -#}
{% macro typed_select(table, columns_by_type, present=none) %}
    {% set selected = [] %}
    {% for type, columns in columns_by_type.items() %}
        {% for column in columns.split() %}
            {% do selected.append(column if table and (not present or column in present)
                else 'cast(null as ' ~ dialect().get(type, type) ~ ') as ' ~ column) %}
        {% endfor %}
    {% endfor %}
    {{ return('select ' ~ selected | join(', ') ~ (' from ' ~ table if table else ' where false')) }}
{% endmacro %}


{#- A ref() for use in a view. `--empty` does not cut it to no rows for good, and without the name
    of the target's own database it still works after the DuckDB file is renamed. -#}
{% macro ref_in_view(name) %}
    {% set relation = ref(name) %}
    {{ return(relation if relation is string
        else relation.include(database=relation.database not in [none, target.database]).render()) }}
{% endmacro %}


{#- The rows of a query over one of our tables; none while that table is not there to ask. -#}
{% macro query_if_built(name, query) %}
    {% if is_built(name) and (model is undefined or model.resource_type != 'unit_test') %}
        {{ return(run_query(query.replace('@table', relation_of(name) | string, 1)).rows) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}


{#- The newest row of judgments__builds as a mapping, which is empty before the first run. -#}
{% macro last_build() %}
    {% set rows = query_if_built('judgments__builds', 'select * from @table order by build_id desc limit 1') %}
    {{ return(dict(rows[0].items()) if rows else {}) }}
{% endmacro %}
