{#- dbt run-operation judgments_erase --args '{query: the text}'

    A hash of the text is kept, so that later builds do not bring it back. Working copies of the
    raw logs are dropped: the next build makes them again from whatever the logs then hold. -#}
{% macro judgments_erase(query) %}
    {% if not is_built('judgments__query_texts') %}
        {% do stop('nothing has been built here, so there is nothing to erase.') %}
    {% endif %}
    {% set sql = dialect() %}
    {% set given = as_text(quoted(query)) %}
    {#- An operation may run without the vars of the builds, so it matches in any case. -#}
    {% set loose = sql.lower(normalised_query(given)) %}
    {% set forms = [loose, normalised_query(given), sql.sha256(given), sql.sha256(loose)] %}
    {% if run_query('select ' ~ loose ~ " = ''")[0][0] %}
        {% do stop('give the text of the query to erase.') %}
    {% endif %}
    {% set is_match = sql.lower('query') ~ ' in (' ~ forms | join(', ') ~ ')' %}

    {% call statement() %}
        insert into {{ relation_of('judgments__erasures') }}
        select {{ sql.hash60('query') }}, {{ now_utc() }}
        from (
            select query from {{ relation_of('judgments__query_texts') }} where {{ is_match }}
            {% for form in forms %} union select {{ form }} {% endfor %}
        ) as spellings
    {% endcall %}

    {% for node in graph.nodes.values() if node.resource_type == 'model'
        and node.package_name == 'click_judgments' and is_built(node.name) %}
        {% set relation = load_relation(relation_of(node.name)) %}
        {% set columns = adapter.get_columns_in_relation(relation) | map(attribute='name') | list
            if relation.is_table else [] %}
        {% if (node.fqn[1] == '1_staging' and node not in ledgers())
            or ('query' in columns and 'query_id' not in columns) %}
            {% do adapter.drop_relation(relation) %}
        {% elif 'query' in columns %}
            {% set erased = {} %}
            {% for name, value in [
                ('query', erased_text('query_id')), ('spelling', erased_text('query_id')), ('is_erased', 'true'),
            ] if name in columns %}
                {% do erased.update({name: value}) %}
            {% endfor %}
            {% do update_rows(relation, erased, is_match) %}
        {% elif 'detail' in columns %}
            {% do update_rows(relation, {'detail': as_text('null')},
                'position(' ~ loose ~ ' in ' ~ sql.lower(normalised_query('detail')) ~ ') > 0') %}
        {% endif %}
    {% endfor %}
    {% do adapter.commit() %}
    {% do write_read_copy() %}
{% endmacro %}


{% macro update_rows(table, values, condition) %}
    {% do adapter.dispatch('judgments_update_rows', 'click_judgments')(table, values, condition) %}
{% endmacro %}


{% macro default__judgments_update_rows(table, values, condition) %}
    {% call statement() %}
        update {{ table }}
        set {% for column, value in values.items() %}{{ column }} = {{ value }}{{ ', ' if not loop.last }}{% endfor %}
        where {{ condition }}
    {% endcall %}
{% endmacro %}
