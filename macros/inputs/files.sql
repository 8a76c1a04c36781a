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
        {% do parts.append(typed_part('read_parquet(%s)' % file_list(group), group[0])) %}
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
        {% set files = text_files(name, locations) if is_reading() %}
        {% if files %}
            {#- A topic's id can stand for its text in runs, and wherever `judgments` has no log's
                queries to match. `peek` is set only by the checks before a build. -#}
            {% do jobs.append(dict(
                input=name,
                files=files,
                encoding=input_entry('encoding', name, 'UTF-8'),
                quoting=input_entry('quoting', name, 'double'),
                column_map=input_entry('column_map', name, {}),
                topics=text_files('topics', [setting('topics')] | select if name in ['human_grades', 'runs']),
                keeps_id=name == 'runs' or (has_no_log is true and not setting('topics')),
                normalised_text=normalised_query('text'),
                peek=peek or {},
            )) %}
        {% endif %}
    {% endfor %}
    {% set folder = jobs and not stem and beside_warehouse('.scratch') %}
    set variable judgments_text_files = {{ quoted(tojson(
        dict(jobs=jobs, stem=scratch_stem(folder) ~ '.judgments__text' if folder else stem))) }}
{% endmacro %}


{#- A missing file stops the reader itself, so that `dbt retry` reads it once it is there. -#}
{% macro text_files(name, locations) %}
    {% set found = [] %}
    {% for location in locations if may_be_text([location]) %}
        {% for path in find_files('judgments__' ~ name, [location]) if not is_parquet(path) %}
            {% do found.append(path) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{#- The table that lists the Parquet copies of an input's text. The renderer has its own version,
    which copies that one input when it is asked. -#}
{% macro text_copies(name) %}
    {{ return(ref('judgments__stg_text_files')) }}
{% endmacro %}


{#- One part for each Parquet copy. judgments__stg_text_files.py describes their columns. -#}
{% macro text_parts(input) %}
    {% do refuse_demo_over_history() if is_writing() %}
    {% for problem, copies in run_query('select problem, copies from %s where input = %s'
        % (text_copies(input.name), quoted(input.name))) %}
        {% do stop(input.var ~ ': ' ~ problem) if problem %}
        {% set parts = [] %}
        {% for copy in fromjson(copies) %}
            {% do parts.append(text_part(input, file_list([copy]))) %}
        {% endfor %}
        {{ return(parts) }}
    {% endfor %}
    {% do stop(input.var ~ ' has not been read. Select judgments__stg_text_files too.') %}
{% endmacro %}


{#- A copy's metadata is most of its part. Of a JSON record, only the keys that the input may use
    are extracted, all in one pass, as `members`. -#}
{% macro text_part(input, file) %}
    {% set part = fromjson(run_query(
        "select decode(value) from parquet_kv_metadata(%s) where key = 'layout'" % file)[0][0]) %}
    {% set is_json, pointers = part.format == 'json', [] %}
    {% for key in part.json_keys %}
        {% do pointers.append('/' ~ key.replace('~', '~0').replace('/', '~1'))
            if name_key(key) in input.known_keys or key in part.ours %}
        {% do part.fields.append(
            dict(name=key, sql='members[%d]' % (pointers | length), type='json')) %}
    {% endfor %}
    {% set rows %}
        select *
            {%- if is_json %},
            case when row_fault is null then json_extract(field_1, {{ list_of(pointers or ['/']) }})
            end as members
            {%- endif %}
        from read_parquet({{ file }}, hive_partitioning = false)
    {% endset %}
    {#- A line's text is put together again only for a faulty row. TREC's is in row_origin. -#}
    {% do part.update(origin='row_origin || left(concat_ws(%s, %s), 300)'
        % (quoted(part.separator), part.cells | join(', '))) if is_json or not part.ours %}
    {{ return(dict(part, relation=rows, carried=part.cells + ['members'] * is_json)) }}
{% endmacro %}
