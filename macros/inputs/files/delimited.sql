{#- CSV and its kin. The header is the first line that, cut at some separator, holds the most of
    the names we look for. -#}
{% macro delimited_layout(input, file) %}
    {% set declared = modules.re.match('(?i)"?sep=(.)', file.head[0]) %}
    {% set best = namespace(known=-1, layout=none) %}
    {% for line in file.head if not (declared and line == file.head[0]) %}
        {% for separator in ([declared[1]] if declared else [',', ';', '\t', '|']) %}
            {% if best.known < input.required | length or best.known < 2 %}
                {% set names, keys = header_cells(line, separator), [] %}
                {% for name in names %}
                    {% do keys.append(name_key(name)) %}
                {% endfor %}
                {% set known = keys | unique | select('in', input.known_keys) | list | length %}
                {% if known > best.known or (not best.known and best.layout.names | length < 2) %}
                    {% set best.known = known %}
                    {% set best.layout = {
                        'format': 'delimited', 'separator': separator,
                        'names': names, 'header': line,
                    } %}
                {% endif %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(best.layout
        or {'format': 'delimited', 'separator': ',', 'names': [], 'header': file.head[0]}) }}
{% endmacro %}


{% macro has_header(input, lines) %}
    {% set keys = [] %}
    {% for name in (delimited_layout(input, {'head': lines}).names if lines else []) %}
        {% do keys.append(name_key(name)) %}
    {% endfor %}
    {{ return(keys | select('in', input.known_keys) | list | length > 1) }}
{% endmacro %}


{% macro header_cells(line, separator) %}
    {% set cells = [] %}
    {% for cell in modules.re.findall(cell_pattern(separator), line.lstrip('\ufeff') ~ separator) %}
        {% do cells.append(cell.strip().strip('"').replace('""', '"').strip()) %}
    {% endfor %}
    {{ return(cells) }}
{% endmacro %}


{#- A cell and the separator after it. Quotes within quotes are doubled, or follow a backslash. -#}
{% macro cell_pattern(separator) %}
    {{ return('( *"(?:[^"]|"")*" *| *"(?:[^"\\\\]|\\\\.)*" *|[^{0}]*){0}'.format(
        '\\x%02x' % separator.encode()[0])) }}
{% endmacro %}


{#- A cell with broken quotes is null. `"red" shoes` and `27" monitor` are just text.
    `always_doubles` is for a writer that doubles quotes even in a cell that it does not quote. -#}
{% macro line_cells(line, separator, always_doubles=false) -%}
    case
        when not contains({{ line }}, '"') then string_split({{ line }}, {{ quoted(separator) }})
        when regexp_full_match({{ line }},
            {{ quoted('"[^"]*"(\\x%02x"[^"]*")*' % separator.encode()[0]) }})
            and not contains({{ line }}, {{ quoted('"' ~ separator ~ '"' ~ separator) }})
            and not prefix({{ line }}, {{ quoted('"' ~ separator ~ '"') }})
            then string_split({{ line }}[2:-2], {{ quoted('"' ~ separator ~ '"') }})
        else list_transform(
            regexp_extract_all(
                {{ line }} || {{ quoted(separator) }}, {{ quoted(cell_pattern(separator)) }}, 1),
            lambda cell: case
                when regexp_full_match(cell, '"[^"]*"') then cell[2:-2]
                {%- if always_doubles %}
                when regexp_full_match(cell, '([^"]|"")*') then replace(cell, '""', '"')
                {%- endif %}
                when not prefix(ltrim(cell, ' '), '"') then cell
                when regexp_full_match(cell, ' *"([^"]|"")*" *')
                    then replace(trim(cell, ' ')[2:-2], '""', '"')
                when regexp_full_match(cell, ' *"([^"\\]|\\.)*" *')
                    then regexp_replace(trim(cell, ' ')[2:-2], '\\(["\\])', '\1', 'g')
                when regexp_full_match(cell, ' *("[^"]*"[^"]+)+') then cell
            end
        )
    end
{%- endmacro %}


{% macro delimited_part(input, layout, files) %}
    {% set separator, width = layout.separator, layout.names | length %}
    {% set fields, not_rows = [], [layout.header, '\ufeff' ~ layout.header] %}
    {% for name in layout.names %}
        {% do fields.append({'name': name, 'sql': 'field_%d' % loop.index, 'type': 'cell'}) %}
    {% endfor %}
    {#- A title has too few cells filled to be a row. Anything else above the header is kept. -#}
    {% set fewest_cells = [input.required | length, 2] | max %}
    {% for file in files %}
        {% for line in file.head[:file.head.index(layout.header)]
            if header_cells(line, separator) | select | list | length < fewest_cells %}
            {% do not_rows.append(line) %}
        {% endfor %}
    {% endfor %}
    {% set lines = text_lines(input, files | map(attribute='path') | list, ', filename = true') %}
    {% set is_from_quepid = 'Case ID' in layout.names and 'Query Text' in layout.names %}
    {% set may_span = files | selectattr('has_odd_quotes') | list %}

    {% set rows %}
        select
            {%- for field in fields %}
            case when row_fault is null then cells[{{ loop.index }}] end as {{ field.sql }},
            {%- endfor %}
            row_fault,
            {{ line_origin() }} as row_origin
        from (
            select
                *,
                case
                    when is_in_long_row then 'too_many_lines'
                    when cells is null then 'too_many_cells'
                    when contains(line, '"') and list_count(cells) < len(cells) then 'broken_quotes'
                    when len(cells) <= {{ width }} then null
                    when trim(array_to_string(cells[{{ width + 1 }}:], '')) <> ''
                        then 'too_many_cells'
                end as row_fault
            from (
                select
                    filename,
                    line,
                    {{ 'is_in_long_row' if may_span else 'false' }} as is_in_long_row,
                    case
                        when strlen(line) < 50000 or strlen(line) - strlen(replace(
                            line, {{ quoted(separator) }}, '')) < 50000
                            then {{ line_cells('line', separator, always_doubles=is_from_quepid) }}
                    end as cells
                from {{ rejoined_lines(lines, separator, width) if may_span else lines }}
                where {{ has_content('line') }}
                    and not {{ is_one_of('line', not_rows | unique(case_sensitive=true) | list) }}
            )
        )
    {% endset %}
    {{ return({'relation': rows, 'fields': fields, 'is_delimited': true,
        'decimal_mark': 'comma' if separator == ';' else none}) }}
{% endmacro %}
