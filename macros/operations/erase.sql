{#- dbt run-operation judgments_erase --args '{query: the text}'

    A hash of the text is kept, so that later builds do not bring it back. Whatever a build that
    stopped had staged of the raw logs is dropped. -#}
{% macro judgments_erase(query) %}
    {% do open_for_operation() %}
    {% do stop_if(not is_built('judgments__erasures'),
        'no build has finished here, so there is nothing to erase.') %}
    {% set sql = dialect() %}
    {% set given = as_text(quoted(query)) %}
    {#- An operation may run without the vars of the builds, so it matches in any case. -#}
    {% set loose = sql.lower(normalised_query(given)) %}
    {% do stop_if(run_query('select ' ~ loose ~ " = ''")[0][0],
        'give the text of the query to erase.') %}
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

    {% set reached, blanked = [], [] %}
    {% set holds = 'select 1 from %s where %s limit 1' %}
    {% set scratch = our_models('judgments_scratch') | map(attribute='alias') | list %}
    {% for table in existing_relations() %}
        {% if table.identifier in scratch
            or table.identifier.startswith(('judgments__stg_', 'judgments__ubi_')) %}
            {% do adapter.drop_relation(table) %}
        {% elif table.is_table %}
            {% set columns = column_types(table) %}
            {% if 'query' in columns and run_query(holds % (table, is_match)) %}
                {% set text = erased_text('query_id') if 'query_id' in columns else as_text('null') %}
                {% set erased = [('query', text), ('spelling', text), ('is_erased', 'true')] %}
                {% do update_rows(table, dict(erased | selectattr(0, 'in', columns)), is_match) %}
                {% do reached.append(table) %}
            {% endif %}
            {#- A raw line may spell the query in ways that no search foresees, so every one goes. -#}
            {% if 'detail' in columns and run_query(holds % (table, 'detail <> ' ~ withheld_detail())) %}
                {% do update_rows(table, {'detail': withheld_detail()}, 'detail is not null') %}
                {% do blanked.append(table) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% do blank_scratch_files() %}
    {% do adapter.commit() %}
    {% do write_read_copy() %}
    {% do reclaim_rows(reached + blanked) %}
    {% do log('click_judgments: ' ~ ('Erased from ' ~ reached | map(attribute='identifier') | sort | join(', ') ~ '.'
        if reached else 'Nothing matched among the stored queries.')
        ~ (' The raw lines of rejected rows were removed.' if blanked else '')
        ~ ' Later builds will not store its text.', info=true) %}
    {% if warehouse_file() %}
        {% do log('click_judgments: Free blocks may keep the old bytes until `judgments erase` rewrites '
            ~ warehouse_file(), info=true) %}
    {% endif %}
{% endmacro %}
