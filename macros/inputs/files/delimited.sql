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
                        'format': 'delimited', 'separator': separator, 'names': names, 'header': line} %}
                {% endif %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(best.layout or {'format': 'delimited', 'separator': ',', 'names': [], 'header': file.head[0]}) }}
{% endmacro %}


{% macro header_cells(line, separator) %}
    {% set cells = [] %}
    {% for cell in modules.re.findall(cell_pattern(separator), line.lstrip('\ufeff') ~ separator) %}
        {% do cells.append(cell.strip().strip('"\'').replace('""', '"').strip()) %}
    {% endfor %}
    {{ return(cells) }}
{% endmacro %}


{#- A cell and the separator after it. Quotes within quotes are doubled, or follow a backslash. -#}
{% macro cell_pattern(separator) %}
    {{ return('( *"(?:[^"]|"")*" *| *"(?:[^"\\\\]|\\\\.)*" *|[^{0}]*){0}'.format(
        '\\x%02x' % separator.encode()[0])) }}
{% endmacro %}


{#- A line's cells. One with broken quotes is null; `"red" shoes` and `27" monitor` are just text. -#}
{% macro line_cells(line, separator) -%}
    case
        when not contains({{ line }}, '"') then string_split({{ line }}, {{ quoted(separator) }})
        when regexp_full_match({{ line }}, {{ quoted('"[^"]*"(\\x%02x"[^"]*")*' % separator.encode()[0]) }})
            and not contains({{ line }}, {{ quoted('"' ~ separator ~ '"' ~ separator) }})
            and not prefix({{ line }}, {{ quoted('"' ~ separator ~ '"') }})
            then string_split({{ line }}[2:-2], {{ quoted('"' ~ separator ~ '"') }})
        else list_transform(
            regexp_extract_all(
                {{ line }} || {{ quoted(separator) }}, {{ quoted(cell_pattern(separator)) }}, 1),
            lambda cell: case
                when regexp_full_match(cell, '"[^"]*"') then cell[2:-2]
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
    {% for file in files %}
        {% for line in file.head[:file.head.index(layout.header)]
            if header_cells(line, separator) | select | list | length < [input.required | length, 2] | max %}
            {% do not_rows.append(line) %}
        {% endfor %}
    {% endfor %}
    {% set lines = text_lines(input, files | map(attribute='path') | list, ', filename = true') %}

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
                    when cells is null then 'too_many_cells'
                    when contains(line, '"') and list_count(cells) < len(cells) then 'broken_quotes'
                    when len(cells) <= {{ width }} then null
                    when trim(array_to_string(cells[{{ width + 1 }}:], '')) <> '' then 'too_many_cells'
                end as row_fault
            from (
                select
                    filename,
                    line,
                    case
                        when strlen(line) < 50000 or strlen(line) - strlen(replace(
                            line, {{ quoted(separator) }}, '')) < 50000
                            then {{ line_cells('line', separator) }}
                    end as cells
                from {{ rejoined_lines(lines, separator, width)
                    if files | selectattr('has_odd_quotes') | list else lines }}
                where {{ has_content('line') }}
                    and not {{ is_one_of('line', not_rows | unique(case_sensitive=true) | list) }}
            )
        )
    {% endset %}
    {{ return({'relation': rows, 'fields': fields, 'is_delimited': true,
        'decimal_mark': 'comma' if separator == ';' else none}) }}
{% endmacro %}


{#- Joins the lines of a row whose quoted cell holds line breaks. A stray quote is told from that
    by what it would enclose: lines that are whole rows by themselves, or no well-formed row. -#}
{% macro rejoined_lines(lines, separator, width) %}
    {% set mark = '\\x%02x' % separator.encode()[0] %}
    {% set cell = '( *"([^"]|"")*" *|[^"%s]*)' % mark %}
    (
        with numbered as materialized (
            select filename, line, ordinality as number from {{ lines }} with ordinality
        ),

        odd_lines as (
            select
                line,
                number as first_number,
                lead(number) over (partition by filename order by number) as last_number
            from numbered
            where {{ has_odd_quotes('line') }}
        ),

        spanned as (
            select first_number, last_number, unnest(generate_series(first_number, last_number)) as number
            from odd_lines
            where last_number - first_number < {{ input_limits().lines_per_row }}
                and regexp_full_match(line, {{ quoted('(%s%s)* *"([^"]|"")*' % (cell, mark)) }})
        ),

        well_formed as (
            select
                first_number,
                last_number,
                any_value(filename) as filename,
                string_agg(coalesce(line, ''), chr(10) order by number) as whole
            from spanned
            inner join numbered using (number)
            group by first_number, last_number
            having regexp_full_match(whole, {{ quoted('%s(%s%s)*' % (cell, mark, cell)) }})
                and len(regexp_extract_all(whole || {{ quoted(separator) }},
                    {{ quoted(cell ~ mark) }})) = {{ width }}
                {#- By itself the first or the last line of a sound row may look whole, but not both. #}
                and sum(case
                    when len(string_split(coalesce(line, ''), {{ quoted(separator) }})) <> {{ width }} then 0
                    when number in (first_number, last_number) then 1
                    else 2
                end) < 2
        ),

        {#- The line that closes a quote cannot also open one: of a chain, every other link is real. #}
        chained as (
            select *, max(chain_start) over (order by first_number) as chain
            from (
                select
                    *,
                    case
                        when first_number is distinct from lag(last_number) over (order by first_number)
                            then first_number
                    end as chain_start
                from well_formed
            )
        ),

        joined as (
            select * from chained
            qualify row_number() over (partition by chain order by first_number) % 2 = 1
        )

        select filename, whole as line from joined
        union all
        select filename, line
        from numbered
        anti join (select number from spanned semi join joined using (first_number)) using (number)
    )
{% endmacro %}
