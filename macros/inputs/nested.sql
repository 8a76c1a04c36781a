{#- Values within values: paths into JSON or structs, and lists that become rows. -#}

{% macro field_json(field) %}
    {% set sql = input_dialect() %}
    {% if field.type == 'json' %}
        {{ return(sql.own_json(field.sql)) }}
    {% endif %}
    {{ return(sql.to_json(field.sql) if field.type == 'nested'
        else sql.parse_json(as_text(field.sql))) }}
{% endmacro %}


{% macro inner_field(outer, path) %}
    {% set sql, steps = input_dialect(), [] %}
    {% for step in path %}
        {% do steps.append(sql.json_step(step.replace('\\', '\\\\').replace('"', '\\"'))) %}
    {% endfor %}
    {{ return({
        'sql': sql.json_at(field_json(outer), quoted(sql.json_path(steps | join(sql.json_joint)))),
        'type': 'json',
    }) }}
{% endmacro %}


{#- One row per entry of a list field. The part gains `entry`, a field, and the column `place`,
    from 1. An empty, overlong or unreadable list leaves one row, with a fault. -#}
{% macro one_row_per_entry(part, list, fault_when_empty, limit) %}
    {% set sql = input_dialect() %}
    {% set is_native = sql.reads_files and list.get('declared', '').endswith('[]') %}
    {% set length = sql.list_length('entries') %}
    {% set carried = part.get('carried') or part.fields | map(attribute='sql') | list %}
    {% set listed %}
        (
            select
                part.*,
                {{ list.sql if is_native else sql.json_entries(field_json(list)) }} as entries
            from ({{ part.relation }}) as part
        ) as listed
    {% endset %}
    {% set rows %}
        select
            {{ carried | join(', ') }},
            row_origin,
            case
                when row_fault is not null then row_fault
                when {{ length }} is null then 'unreadable_list'
                when {{ length }} = 0 then '{{ fault_when_empty }}'
                when {{ length }} > {{ limit }} then 'list_too_long'
            end as row_fault,
            {{ sql.entries_from(listed, 'case when %s between 1 and %d then entries end'
                % (length, limit), 'entry', 'place') }}
    {% endset %}
    {% set entry = {'type': type_family(list.declared[:-2]), 'declared': list.declared[:-2]}
        if is_native else {'type': 'json'} %}
    {{ return(dict(part, relation=rows, entry=dict(entry, sql='entry'))) }}
{% endmacro %}


{#- An impressions part with one row per request, as one row per result. An entry of `shown` is an
    id, or an object with `id`; one without a position stands at its place in the list. -#}
{% macro unnest_shown(part, input) %}
    {% set lists = fields_for(part, input, 'shown') %}
    {% if not lists or (fields_for(part, input, 'doc_id') and fields_for(part, input, 'position')
        and 'shown' not in input.mapped) %}
        {{ return(dict(part, supplied={'shown': []})) }}
    {% endif %}
    {% set rows = one_row_per_entry(part, lists[0], 'no_results', input_limits().list_length) %}
    {% set entry, supplied = rows.entry, {'shown': []} %}
    {% set members = struct_members(entry) %}
    {% for ours in ['doc_id', 'position', 'original_position', 'display_probability', 'clicked'] %}
        {% set names = input.names[ours] + (['id', 'product_id'] if ours == 'doc_id' else []) %}
        {% set fields = [] %}
        {% if entry.type == 'json' or (entry.type == 'nested' and not members) %}
            {% for name in names %}
                {% do fields.append(inner_field(entry, name.split('.'))) %}
            {% endfor %}
        {% elif members %}
            {% do fields.extend(fields_for(
                {'label': part.label, 'fields': members}, dict(input, names={ours: names}),
                    ours)) %}
        {% endif %}
        {#- Beside the list, a column of that name describes the request and no single result. -#}
        {% do supplied.update({ours: fields}) %}
    {% endfor %}

    {% set place = {'sql': 'case when row_fault is null then place end', 'type': 'integer'} %}
    {% if entry.type == 'json' %}
        {% set is_id = 'not ' ~ input_dialect().is_json_object(entry.sql) %}
        {% do supplied.doc_id.append(
            dict(entry, sql='case when %s then %s end' % (is_id, entry.sql))) %}
        {% do supplied.position.append(place) %}
    {% else %}
        {% do supplied.update({
            'doc_id': supplied.doc_id if entry.type == 'nested' else [entry],
            'position': supplied.position or [place]}) %}
    {% endif %}
    {{ return(dict(rows, supplied=supplied, consumed=['shown'])) }}
{% endmacro %}


{#- The members of a DuckDB struct as fields, which is far quicker than going through JSON. -#}
{% macro struct_members(field) %}
    {% set members = [] %}
    {% if field.get('declared', '').startswith('STRUCT') and field.declared.endswith(')') %}
        {% for member in run_query('describe select unnest(cast(null as ' ~ field.declared
            ~ '))') %}
            {% do members.append({
                'name': member[0], 'sql': 'struct_extract(%s, %s)' % (field.sql, quoted(member[0])),
                'type': type_family(member[1]), 'declared': member[1]}) %}
        {% endfor %}
    {% endif %}
    {{ return(members) }}
{% endmacro %}


{#- A query of `columns`, `id` and `place` (from 1), with one row for each id in a list. -#}
{% macro json_list_ids(relation, columns, text) %}
    {% set sql = input_dialect() %}
    select
        {{ columns | join(', ') }},
        {{ read_id(single_field([{'sql': 'entry', 'type': 'json'}])) }} as id,
        place
    from (
        select
            {{ columns | join(', ') }},
            {{ sql.entries_from(relation, sql.json_entries(sql.parse_json(text)), 'entry',
                'place') }}
    ) as entries
{% endmacro %}
