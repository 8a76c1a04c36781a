{#- Values within values: paths into JSON or structs, and lists that become rows. -#}

{% macro field_json(field) %}
    {% set sql = input_dialect() %}
    {% if field.type == 'json' %}
        {{ return(sql.own_json(field.sql)) }}
    {% endif %}
    {{ return(sql.to_json(field.sql) if field.type == 'nested'
        else sql.parse_json(as_text(field.sql))) }}
{% endmacro %}


{#- The value at `path`, a list of keys, within a field. -#}
{% macro inner_field(outer, path) %}
    {% set sql = input_dialect() %}
    {% set keys = path | map('replace', '\\', '\\\\') | map('replace', '"', '\\"') %}
    {{ return(dict(type='json',
        sql=sql.json_at(field_json(outer), quoted(sql.json_path(keys | join(sql.json_joint)))))) }}
{% endmacro %}


{#- One row per entry of a list field. The part gains `entry`, a field, and the column `place`,
    from 1. An empty, overlong or unreadable list leaves one row, with a fault. -#}
{% macro one_row_per_entry(part, list, fault_when_empty, limit) %}
    {% set sql = input_dialect() %}
    {% set is_native = sql.reads_files and list.get('declared', '').endswith('[]') %}
    {% set length = sql.list_length('entries') %}
    {% set listed = '(select *, %s as entries from (%s) as part) as listed'
        % (list.sql if is_native else sql.json_entries(field_json(list)), part.relation) %}
    {% set rows %}
        select
            {{ (part.carried or part.fields | map(attribute='sql')) | join(', ') }},
            row_origin,
            case
                when row_fault is not null then row_fault
                when {{ length }} is null then 'unreadable_list'
                when {{ length }} = 0 then '{{ fault_when_empty }}'
                when {{ length }} > {{ limit }} then 'list_too_long'
            end as row_fault,
            {{ sql.entries_from(listed, 'case when %s between 1 and %d then entries end'
                % (length, limit)) }}
    {% endset %}
    {% set declared = list.declared[:-2] if is_native else 'json' %}
    {{ return(dict(part, relation=rows,
        entry=dict(sql='entry', type=type_family(declared), declared=declared))) }}
{% endmacro %}


{#- An impressions part with one row per request, as one row per result. An entry of `shown` is an
    id, or an object with `id`; one without a position stands at its place in the list. -#}
{% macro unnest_shown(part, input) %}
    {% set lists = fields_for(part, input, 'shown') %}
    {% if not lists or (fields_for(part, input, 'doc_id') and fields_for(part, input, 'position')
        and 'shown' not in input.mapped) %}
        {{ return(part) }}
    {% endif %}
    {% set rows = one_row_per_entry(part, lists[0], 'no_results', input_limits().list_length) %}
    {% set entry, supplied, members = rows.entry, {}, [] %}
    {#- Reading the members of a DuckDB struct is far quicker than going through JSON. -#}
    {% if entry.declared.startswith('STRUCT') and entry.declared.endswith(')') %}
        {% for member in run_query('describe select unnest(cast(null as %s))' % entry.declared) %}
            {% do members.append(dict(name=member[0], type=type_family(member[1]),
                sql='struct_extract(entry, %s)' % quoted(member[0]), declared=member[1])) %}
        {% endfor %}
    {% endif %}
    {#- Beside the list, a column of one of these names describes the request and no one result. -#}
    {% for ours in 'doc_id position original_position display_probability clicked placement in_stock team'.split() %}
        {% set names = input.names[ours] + (['id', 'product_id'] if ours == 'doc_id' else []) %}
        {% do supplied.update({ours: fields_for(
            dict(label=part.label, fields=members), dict(input, names={ours: names}), ours)}) %}
        {% for name in names if entry.type in ['json', 'nested'] and not members %}
            {% do supplied[ours].append(inner_field(entry, name.split('.'))) %}
        {% endfor %}
    {% endfor %}

    {% if entry.type == 'json' %}
        {% do supplied.doc_id.append(dict(entry,
            sql='case when not %s then entry end' % input_dialect().is_json_object('entry'))) %}
    {% elif entry.type != 'nested' %}
        {% do supplied.doc_id.append(entry) %}
    {% endif %}
    {% do supplied.position.append(
        dict(sql='case when row_fault is null then place end', type='integer'))
        if entry.type == 'json' or not supplied.position %}
    {{ return(dict(rows, supplied=supplied)) }}
{% endmacro %}
