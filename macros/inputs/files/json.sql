{#- JSON Lines, or a file that is one JSON document: an array of rows, or an indented object. -#}
{% macro json_layout(input, file) %}
    {% set re, first = modules.re, file.head[0].lstrip('\ufeff \t') %}
    {% if re.match('\\[\\s*(\\{|\\]|$)', first) %}
        {{ return({'format': 'json', 'is_document': true}) }}
    {% endif %}
    {% for line in file.head if re.match('\\{\\s*".*\\}\\s*,?\\s*$|\\{.{19999}', line) %}
        {#- Below a CSV header, such a line is part of a quoted cell. -#}
        {% if has_header(input, file.head[:file.head.index(line)]) %}
            {{ return(none) }}
        {% endif %}
        {{ return({'format': 'json', 'is_document': false, 'lists': nested_lists(input, file)}) }}
    {% endfor %}
    {% if re.match('\\{\\s*("|$)', first) %}
        {{ return({'format': 'json', 'is_document': not first.rstrip(', ').endswith('}'),
            'lists': nested_lists(input, file)}) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{#- The lists that a file has, of those that become rows. Files that differ in them are taken
    apart differently. -#}
{% macro nested_lists(input, file) %}
    {% set found = [] %}
    {% for name in input.names.get('shown', [])[:1]
        + (['judgmentRatings', 'hits', 'query_doc_pairs'] if 'grade' in input.names else [])
        if '"' ~ name ~ '"' in file.head | join %}
        {% do found.append(name) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro json_part(input, layout, files) %}
    {% set paths = files | map(attribute='path') | list %}
    {% for file in files if layout.is_document and file.bytes > input_limits().document_bytes %}
        {% do stop('%s: %s is one JSON document, and larger than the limit of %d MiB. Save it as '
            % (input.var, file.path, input_limits().document_bytes // 1024 ** 2) ~ 'JSON Lines.') %}
    {% endfor %}
    {% set lines = (json_documents if layout.is_document else json_lines)(input, paths) %}
    {% set records %}
        select
            filename,
            line,
            case
                when not (prefix(line, '{') and json_valid(line)) then 'malformed_line'
                when {{ is_nested_too_deep('line') }} then 'nested_too_deep'
            end as row_fault
        from ({{ lines }})
    {% endset %}

    {#- Every record is looked at, since a key may first appear on the last line. -#}
    {% set keys %}
        select distinct unnest(json_keys(line)) as key
        from (from ({{ lines }}) {{ peeked('json_lines') }})
        where prefix(line, '{') and json_valid(line)
        order by key
        limit {{ input_limits().list_length }}
    {% endset %}
    {% set fields, pointers = [], [] %}
    {% for (key,) in run_query(keys) %}
        {% do fields.append(
            {'name': key or '', 'sql': 'members[%d]' % (pointers | length + 1), 'type': 'json'}) %}
        {% if name_key(key) in input.known_keys %}
            {% do pointers.append('/' ~ key.replace('~', '~0').replace('/', '~1')) %}
        {% endif %}
    {% endfor %}

    {% set rows %}
        select
            case
                when row_fault is null then json_extract(line, {{ list_of(pointers or ['/']) }})
            end as members,
            row_fault,
            {{ line_origin() }} as row_origin
        from ({{ records }})
    {% endset %}
    {{ return({'relation': rows, 'fields': fields, 'carried': ['members'], 'is_json': true}) }}
{% endmacro %}


{% macro json_lines(input, paths) %}
    select
        filename,
        case
            when prefix(text, '{') and suffix(text, '}') then text
            else trim(text, ' ,' || chr(9) || chr(0) || chr(30) || chr(65279))
        end as line
    from (select filename, line as text from {{ text_lines(input, paths, ', filename = true') }})
    where {{ has_content('text') }}
{% endmacro %}


{% macro json_documents(input, paths) %}
    {% set documents %}
        select
            filename,
            ltrim(string_agg(line, chr(10) order by ordinality), chr(65279)) as document
        from {{ text_lines(input, paths, ', filename = true') }} with ordinality
        group by filename
    {% endset %}
    select
        filename,
        cast(unnest(case
            when json_valid(document) and json_type(document) = 'ARRAY'
                then json_extract(document, '$[*]')
            when json_valid(document) then [json_extract(document, '$')]
            {#- Indented objects one after another, as jq prints them. #}
            else json_extract(coalesce(
                try_cast('[' || regexp_replace(document, '\n\}\s*\{', '},{', 'g') || ']' as json),
                {{ refusal(input.var ~ ': ', 'filename',
                    ' is neither valid JSON nor JSON Lines, with one object on each line.') }}
            ), '$[*]')
        end) as varchar) as line
    from ({{ documents }})
{% endmacro %}


{#- With all but the brackets gone, each round removes the innermost pairs. -#}
{% macro is_nested_too_deep(json) %}
    {% set limit = input_limits().nesting %}
    case
        when strlen({{ json }}) <= {{ 2 * limit }} then false
        when strlen({{ json }}) - strlen(replace(replace({{ json }}, '[', ''), '{', ''))
            <= {{ limit }} then false
        else list_reduce(
            list_transform(range({{ limit }}), lambda round: '[]'),
            lambda brackets, pair: replace(brackets, pair, ''),
            translate(regexp_replace({{ json }}, '"([^"\\]|\\.)*"|[^][{}"]+', '', 'g'), '{}', '[]')
        ) <> ''
    end
{% endmacro %}
