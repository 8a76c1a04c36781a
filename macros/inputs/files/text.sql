{#- Text files are read as lines, and the lines are taken apart in SQL. DuckDB's own JSON reader
    stops at a bad line or loses it. Its CSV reader, when strict, stops at mixed line endings, and
    when lenient reads `"red" shoes` as `red shoe`; either way an unclosed quote takes good lines
    with it. -#}

{% macro text_parts(input, paths) %}
    {% set layouts = {} %}
    {% for file in survey_text(input, paths) %}
        {% set layout = json_layout(input, file) or ranklib_layout(input, file)
            or trec_layout(input, file) or delimited_layout(input, file) %}
        {% do layouts.setdefault(tojson(layout), (layout, []))[1].append(file) %}
    {% endfor %}

    {% set readers = {
        'json': json_part, 'ranklib': ranklib_part, 'trec': trec_part, 'delimited': delimited_part,
    } %}
    {% set parts = [] %}
    {% for layout, files in layouts.values() %}
        {% do parts.append(
            dict(readers[layout.format](input, layout, files), label=files[0].path)) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{#- The delimiter is one that never occurs. An empty one would mean NUL, and cut lines short.
    With `new_line` named, CR and LF each end a line, so a null line follows every CR LF. Left to
    find it, DuckDB loses the letter after a lone CR in a Windows file, but numbers lines rightly. -#}
{% macro text_lines(input, paths, options='', new_line='\\n') -%}
    read_csv(
        {{ file_list(paths) }}, columns = {'line': 'varchar'}, auto_detect = false, header = false,
        delim = chr(2) || chr(3) || chr(5) || chr(4), quote = '', escape = '',
        strict_mode = false, hive_partitioning = false,
        {% if new_line %}new_line = '{{ new_line }}',{% endif %}
        encoding = {{ quoted(input_entry('encoding', input.name, 'utf-8')) }},
        max_line_size = {{ input_limits().line_bytes }},
        buffer_size = {{ 2 * input_limits().line_bytes }}{{ options }}
    )
{%- endmacro %}


{% macro line_origin() -%}
    filename || ': ' || case when strlen(line) > 300 then left(line, 300) else line end
{%- endmacro %}


{#- A row of nothing but separators is an empty row. -#}
{% macro has_content(line) -%}
    regexp_matches({{ line }}, '[^\s,;|"\x00\x1a\x{feff}]')
{%- endmacro %}


{% macro has_odd_quotes(line) -%}
    (contains({{ line }}, '"')
        and (strlen({{ line }}) - strlen(replace({{ line }}, '"', ''))) % 2 = 1)
{%- endmacro %}


{#- One pass over all the files, which checks that they are text and gives for each that is not
    empty its `path`, its first lines as `head`, and whether a quote may run over a line's end. -#}
{% macro survey_text(input, paths) %}
    {% if not paths %}
        {{ return([]) }}
    {% endif %}
    {% set limit = peeked('lines') %}
    {% if limit and paths[1:] %}
        {% set files = [] %}
        {% for path in paths %}
            {% do files.extend(survey_text(input, [path])) %}
        {% endfor %}
        {{ return(files) }}
    {% endif %}
    {% for path in paths if path.lower().endswith('.zst') and not limit %}
        {% do check_zstd_is_whole(input, path) %}
    {% endfor %}
    {% set survey %}
        select cast(to_json({
            'path': filename,
            'head': min_by(case when strlen(line) > 20000 then left(line, 20000) else line end,
                ordinality, 40),
            'bytes': sum(strlen(line)),
            'longest_line': max(strlen(line)),
            'has_odd_quotes': bool_or({{ has_odd_quotes('line') }})
        }) as varchar)
        from (
            from {{ text_lines(input, paths, ", filename = true, parallel = false, "
                ~ "store_rejects = true, rejects_limit = 1, "
                ~ "rejects_table = 'judgments_bad_lines', rejects_scan = 'judgments_bad_files'",
                new_line=none) }}
                with ordinality
            {{ limit }}
        )
        where {{ has_content('line') }}
        group by filename
        order by filename
    {% endset %}
    {% set files = [] %}
    {% for (file,) in run_query(survey) %}
        {% do files.append(fromjson(file)) %}
    {% endfor %}
    {% set bad_lines = run_query('select file_path, line, cast(error_type as varchar) '
        ~ 'from judgments_bad_lines join judgments_bad_files using (scan_id, file_id) limit 1') %}
    {% do run_query('drop table judgments_bad_lines; drop table judgments_bad_files') %}

    {% for path, line, problem in bad_lines %}
        {% if 'SIZE' in problem %}
            {% do stop_for_length(input, 'line %d of %s' % (line, path)) %}
        {% endif %}
        {% do stop_for_encoding(input, 'line %d of %s' % (line, path)) %}
    {% endfor %}
    {#- DuckDB cuts an endless last line short instead of rejecting it. -#}
    {% for file in files if file.longest_line > input_limits().line_bytes %}
        {% do stop_for_length(input, 'the last line of ' ~ file.path) %}
    {% endfor %}
    {#- UTF-16 without its byte order mark passes for UTF-8 with a NUL after every letter. -#}
    {% for file in files if modules.re.search('(\\w\x00){4}', file.head[0]) %}
        {% do stop_for_encoding(input, file.path) %}
    {% endfor %}
    {{ return(files) }}
{% endmacro %}


{#- A `limit` clause while `judgments` looks for mistakes before a build; nothing under dbt. -#}
{% macro peeked(what) %}
    {{ return('limit %d' % peek[what] if peek is defined and peek.get(what) else '') }}
{% endmacro %}


{% macro stop_for_length(input, place) %}
    {% do stop('%s: %s is longer than the limit of %d MiB. Write one row to a line.'
        % (input.var, place, input_limits().line_bytes // 1024 ** 2)) %}
{% endmacro %}


{% macro stop_for_encoding(input, place) %}
    {% do stop(input.var ~ ': ' ~ place ~ ' is not ' ~ input_entry('encoding', input.name, 'UTF-8')
        ~ ' text. Save it as UTF-8, or name its encoding: judgments__encoding: {' ~ input.name
        ~ ': latin-1}, or utf-16 for what Windows calls Unicode.') %}
{% endmacro %}
