{#- dbt run-operation judgments_erase --args '{query: the text}'

    A hash of the text is kept, so that later builds do not bring it back. Whatever a build that
    stopped had staged of the raw logs is dropped. -#}
{% macro judgments_erase(query) %}
    {% do open_for_operation() %}
    {% if not is_built('judgments__erasures') %}
        {% do stop('no build has finished here, so there is nothing to erase.') %}
    {% endif %}
    {% set sql = dialect() %}
    {% set given = as_text(quoted(query)) %}
    {#- An operation may run without the vars of the builds, so it matches in any case. -#}
    {% set loose = sql.lower(normalised_query(given)) %}
    {% if run_query('select ' ~ loose ~ " = ''")[0][0] %}
        {% do stop('give the text of the query to erase.') %}
    {% endif %}
    {% set forms = [loose, normalised_query(given), sql.sha256(given), sql.sha256(loose)] %}
    {% set is_match = sql.lower(normalised_query('query')) ~ ' in (' ~ forms | join(', ') ~ ')' %}

    {% call statement() %}
        insert into {{ relation_of('judgments__erasures') }} (text_hash, erased_at)
        select {{ sql.hash60('query') }}, {{ now_utc() }}
        from (
            select query from ({{ stored('judgments__query_texts', text='query') }}) as texts
            where {{ is_match }}
            {% for form in forms %} union select {{ form }} {% endfor %}
        ) as spellings
    {% endcall %}

    {% set reached = [] %}
    {% set scratch = our_models('judgments_scratch') | map(attribute='alias') | list %}
    {% for table in existing_relations() %}
        {% if table.identifier in scratch
            or table.identifier.startswith(('judgments__stg_', 'judgments__ubi_')) %}
            {% do adapter.drop_relation(table) %}
        {% elif table.is_table and erase_from(table, is_match, query) %}
            {% do reached.append(table) %}
        {% endif %}
    {% endfor %}
    {% do blank_scratch_files() %}
    {% do adapter.commit() %}
    {% do write_read_copy() %}
    {% do reclaim_rows(reached) %}
    {% do log('click_judgments: ' ~ ('Erased from ' ~ reached | map(attribute='identifier') | sort | join(', ') ~ '.'
        if reached else 'Nothing matched that query.') ~ ' Later builds will not store its text.', info=true) %}
    {% if warehouse_file() %}
        {% do log('click_judgments: Free blocks may keep the old bytes until `judgments erase` rewrites '
            ~ warehouse_file(), info=true) %}
    {% endif %}
{% endmacro %}


{#- Gives whether the table held the query. A detail may spell it in ways that no search foresees,
    so every detail goes. -#}
{% macro erase_from(table, is_match, query) %}
    {% set columns, found = column_types(table), [] %}
    {% set holds = 'select 1 from ' ~ table ~ ' where {} limit 1' %}
    {% if 'query' in columns and run_query(holds.replace('{}', is_match)) %}
        {% set text = erased_text('query_id') if 'query_id' in columns else as_text('null') %}
        {% set erased = {} %}
        {% for name, value in [('query', text), ('spelling', text), ('is_erased', 'true')]
            if name in columns %}
            {% do erased.update({name: value}) %}
        {% endfor %}
        {% do update_rows(table, erased, is_match) %}
        {% do found.append('query') %}
    {% endif %}
    {% if 'detail' in columns and run_query(holds.replace('{}', 'detail <> ' ~ withheld_detail())) %}
        {% if run_query(holds.replace('{}', quotes_query('detail', query))) %}
            {% do found.append('detail') %}
        {% endif %}
        {% do update_rows(table, {'detail': withheld_detail()}, 'detail is not null') %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{#- Whether a raw line holds the query, as it is or with the escapes of CSV or JSON. -#}
{% macro quotes_query(line, query) %}
    {% set texts = [] %}
    {% for text in [line, as_text(quoted(query)), as_text(quoted(tojson(query)))] %}
        {% do texts.append(dialect().regexp_replace(
            dialect().lower(normalised_query(text)), quoted('["\\\\]'), "''")) %}
    {% endfor %}
    {{ return('position({1} in {0}) > 0 or position({2} in {0}) > 0'.format(*texts)) }}
{% endmacro %}
