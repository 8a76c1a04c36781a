{#- Files as the parts that `read_input` takes. Text is read from its Parquet copies. -#}

{#- One part per schema. Read together, files would have their differing types merged, which turns
    the id 12 into 12.0. -#}
{% macro parquet_parts(paths) %}
    {% set by_schema %}
        select cast(to_json(list(file_name order by file_name)) as varchar)
        from (
            select
                file_name,
                list((name, type, converted_type, logical_type) order by column_id) as layout
            from parquet_schema({{ file_list(paths) }})
            group by file_name
        )
        group by layout
        order by 1
    {% endset %}
    {% set parts = [] %}
    {% for (names,) in (run_query(by_schema) if paths[1:] else [[tojson(paths)]]) if paths %}
        {% set group = fromjson(names) %}
        {% do parts.append(
            typed_part(group[0], 'read_parquet(%s)' % file_list(group), 'filename')) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{#- The pre-hook of judgments__stg_text_files. A Python model can call no macro and read no var, so
    this leaves what it needs to know in a variable of the connection. Its files are named
    `stem`.*.parquet, and so are blanked with the other scratch files. -#}
{% macro hand_over_text_files(names=none, stem=none) %}
    {% set jobs = [] %}
    {% for name in names or input_names() %}
        {% set locations = input_locations(name) %}
        {% set files = text_files(locations) if is_reading() %}
        {% if files %}
            {#- A topic's id can stand for its text in runs, and wherever `judgments` has no log's
                queries to match. `peek` is set only by the checks before a build. -#}
            {% do jobs.append({
                'input': name,
                'files': files,
                'encoding': input_entry('encoding', name, 'UTF-8'),
                'quoting': input_entry('quoting', name, 'double'),
                'column_map': input_entry('column_map', name, {}),
                'topics': text_files([setting('topics')] | select),
                'keeps_id': name == 'runs' or (has_no_log is true and not setting('topics')),
                'normalised_text': normalised_query('text'),
                'peek': peek or {},
            }) %}
        {% endif %}
    {% endfor %}
    {% set folder = jobs and not stem and beside_warehouse('.scratch') %}
    set variable judgments_text_files = {{ quoted(tojson({
        'jobs': jobs, 'stem': scratch_stem(folder) ~ '.text' if folder else stem})) }}
{% endmacro %}


{% macro text_files(locations) %}
    {% set found = [] %}
    {% for location in locations if may_be_text([location]) %}
        {% for path in matching_files(location) if not is_parquet(path) %}
            {% do found.append(path) %}
        {% endfor %}
    {% endfor %}
    {{ return(found | unique(case_sensitive=true) | sort(case_sensitive=true)) }}
{% endmacro %}


{#- The table that lists the Parquet copies of an input's text. The renderer has its own version,
    which copies that one input when it is asked. -#}
{% macro text_copies(name) %}
    {{ return(ref('judgments__stg_text_files')) }}
{% endmacro %}


{#- One part for each Parquet copy. judgments__stg_text_files.py describes their columns. -#}
{% macro text_parts(input) %}
    {% do find_files('judgments__topics', [setting('topics')] | select)
        if input.name in ['human_grades', 'runs'] %}
    {% set listed = run_query('select problem, copies from %s where input = %s'
        % (text_copies(input.name), quoted(input.name))) %}
    {% if not listed %}
        {% do stop(input.var ~ ' has not been read. Select judgments__stg_text_files too.') %}
    {% elif listed[0][0] %}
        {% do stop(input.var ~ ': ' ~ listed[0][0]) %}
    {% endif %}
    {% set parts = [] %}
    {% for copy in fromjson(listed[0][1]) %}
        {% do parts.append(text_part(input, file_list([copy]))) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{% macro text_part(input, file) %}
    {% set layout = fromjson(run_query(
        "select decode(value) from parquet_kv_metadata(%s) where key = 'layout'" % file)[0][0]) %}
    {% set fields, pointers, supplied = [], [], {} %}
    {% for name in layout.names %}
        {% do fields.append({'name': name, 'sql': 'field_%d' % loop.index, 'type': 'cell'}) %}
    {% endfor %}
    {% set cells = fields | map(attribute='sql') | list or ['field_1'] %}
    {% for key in layout.json_keys %}
        {% do fields.append(
            {'name': key, 'sql': 'members[%d]' % (pointers | length + 1), 'type': 'json'}) %}
        {% do pointers.append('/' ~ key.replace('~', '~0').replace('/', '~1'))
            if name_key(key) in input.known_keys or key in layout.ours %}
    {% endfor %}
    {% for field in fields if field.name in layout.ours %}
        {% do supplied.update({field.name: [field]}) %}
    {% endfor %}
    {% set rows %}
        select *
            {%- if layout.format == 'json' %},
            case when row_fault is null then json_extract(field_1, {{ list_of(pointers or ['/']) }})
            end as members
            {%- endif %}
        from read_parquet({{ file }}, hive_partitioning = false)
    {% endset %}
    {#- A line's text is put together again only for a faulty row. TREC's is in row_origin. -#}
    {% set line = 'left(concat_ws(%s, %s), 300)' % (quoted(layout.separator), cells | join(', ')) %}
    {{ return({
        'label': layout.label, 'format': layout.format, 'relation': rows, 'fields': fields,
        'supplied': supplied,
        'carried': cells + (['members'] if layout.format == 'json' else []),
        'origin': 'row_origin' ~ (' || ' ~ line if layout.format in ['json', 'delimited'] else ''),
        'decimal_mark': 'comma' if layout.separator == ';' else none,
    }) }}
{% endmacro %}
