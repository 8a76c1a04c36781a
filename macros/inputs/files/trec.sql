{#- TREC files and their kin have fields apart by white space, and name a query by its topic id;
    judgments__topics gives the text. A file has a layout if it starts with its `header`, or if most
    of its lines match its `row`. `fields` are our names, none for a field to skip. -#}
{% macro trec_layouts() %}
    {% set start = '(\\S+\\s+[Qq]?[0-9.]+|[^\\s,;|]*[0-9]\\s+[^\\s,;|]+)' %}
    {{ return({
        'qrels': {'fields': ['query', none, 'doc_id', 'grade'], 'row': start ~ '(\\s+\\S+){2}'},
        'beir_qrels': {
            'fields': ['query', 'doc_id', 'grade'], 'header': 'query-id\tcorpus-id\tscore',
        },
        'trec_run': {
            'fields': ['query', none, 'doc_id', 'rank', 'score', 'run_id'],
            'row': start ~ '(\\s+\\S+){4,}', 'may_have_more': true,
        },
        'ms_marco_run': {
            'fields': ['query', 'doc_id', 'rank'], 'row': '\\S+\\t\\S+\\t[0-9]+',
            'starts_with_a_row': true,
        },
    }) }}
{% endmacro %}


{% macro trec_layout(input, file) %}
    {% set lines = [] %}
    {% for line in file.head if input.trec %}
        {% set text, keys = line.strip('\ufeff \t\r'), [] %}
        {% for cell in modules.re.split('[\\s,;|"]+', text) if not lines %}
            {% do keys.append(name_key(cell)) %}
        {% endfor %}
        {% if keys | select('in', input.known_keys) | list | length > 1 %}
            {{ return(none) }}
        {% elif not text.startswith('#') %}
            {% do lines.append(text) %}
        {% endif %}
    {% endfor %}
    {% for name, layout in trec_layouts().items() if lines and name in input.trec %}
        {% set rows = [] %}
        {% for line in lines if 'row' in layout and modules.re.fullmatch(layout.row, line) %}
            {% do rows.append(line) %}
        {% endfor %}
        {% if lines[0] == layout.get('header') or (rows | length * 2 > lines | length
            and (lines[0] in rows or not layout.get('starts_with_a_row'))) %}
            {{ return({'format': 'trec', 'name': name}) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro trec_part(input, layout, files) %}
    {% set shape = trec_layouts()[layout.name] %}
    {#- The id can stand for the text in an input that keeps it as `trec_topic`, and wherever
        `judgments` has no log's queries to match. -#}
    {% set keeps_id = 'trec_topic' in input.columns
        or (has_no_log is defined and has_no_log and not setting('topics')) %}
    {% if not (keeps_id or setting('topics')) %}
        {% do stop(input.var ~ ': ' ~ files[0].path ~ ' is a TREC file, which names queries by id. '
            ~ 'Give the file that has their text as judgments__topics.') %}
    {% endif %}
    {% set values = {'trec_topic': 'cells[1]', 'query': 'topic_text', 'context': 'topic_context'} %}
    {% for name in shape.fields %}
        {% do values.setdefault(name, 'cells[%d]' % loop.index) if name %}
    {% endfor %}
    {#- Beside a score, trec_eval takes anything for a rank. -#}
    {% if 'score' in values %}
        {% do values.update({'rank': "regexp_extract(%s, '^[0-9]{1,9}$')" % values.rank}) %}
    {% endif %}
    {% set rows %}
        select
            cells,
            {{ 'coalesce(topic_text, cells[1])' if keeps_id else 'topic_text' }} as topic_text,
            topic_context,
            case
                when len(cells) {{ '<' if shape.get('may_have_more') else '<>' }}
                    {{ shape.fields | length }} then 'malformed_line'
                when topic_text is null and not {{ keeps_id }} then 'unknown_topic'
            end as row_fault,
            {{ line_origin() }} as row_origin
        from (
            select filename, line, regexp_extract_all(left(line, 20000), '[^\s\x{feff}]+') as cells
            from {{ text_lines(input, files | map(attribute='path') | list, ', filename = true') }}
        )
        left join ({{ trec_topics(input) }}) on topic_id = {{ topic_key('cells[1]') }}
        where len(cells) > 0 and not prefix(cells[1], '#')
            {%- if 'header' in shape %}
            and cells <> {{ list_of(shape.header.split()) }}
            {%- endif %}
    {% endset %}
    {{ return(headerless_part(rows, values)) }}
{% endmacro %}


{#- `values` gives the SQL for each of our columns. -#}
{% macro headerless_part(rows, values) %}
    {% set supplied = {} %}
    {% for name, sql in values.items() %}
        {% do supplied.update({name: [{'name': name, 'type': 'cell', 'sql': sql}]}) %}
    {% endfor %}
    {{ return({'relation': rows, 'supplied': supplied, 'fields': supplied.values() | sum(start=[]),
        'is_trec': true}) }}
{% endmacro %}
