{#- One of our tables by name, without making it a parent in the graph. -#}
{% macro relation_of(name) %}
    {% set node = graph.nodes['model.click_judgments.' ~ name] %}
    {{ return(api.Relation.create(node.database, node.schema, node.alias, type='table')) }}
{% endmacro %}


{% macro is_built(name) %}
    {{ return(execute and load_relation(relation_of(name)) is not none) }}
{% endmacro %}


{#- What earlier runs left in a ledger: the named columns, and no rows before the first run.
    `columns` maps each name to its type. -#}
{% macro stored(name, columns) %}
    {% set exists = is_built(name) %}
    {% set selected = [] %}
    {% for column, type in columns.items() %}
        {% do selected.append(
            column if exists else 'cast(null as ' ~ dialect().get(type, type) ~ ') as ' ~ column) %}
    {% endfor %}
    {{ return('select ' ~ selected | join(', ')
        ~ (' from ' ~ relation_of(name) if exists else ' where false')) }}
{% endmacro %}


{#- A ref() for use in a view. `--empty` does not cut it to no rows for good, and without its
    database's name it still works after the DuckDB file is renamed. -#}
{% macro lasting(relation) %}
    {{ return(relation if relation is string else relation.include(database=false).render()) }}
{% endmacro %}


{#- The rows of a query over one of our tables; none while that table is not there to ask. -#}
{% macro ask(name, query) %}
    {% if is_built(name) and (model is undefined or model.resource_type != 'unit_test') %}
        {{ return(run_query(query.replace('@table', relation_of(name) | string, 1)).rows) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}
