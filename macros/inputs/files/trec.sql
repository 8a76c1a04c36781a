{#- TREC files have no header, fields apart by white space, and 0 or Q0 as the second field. They
    name a query by its topic id; judgments__topics gives the text. -#}
{% macro trec_layout(input, file) %}
    {% set rows = [] %}
    {% for line in file.head if input.trec %}
        {% set cells, keys = line.split(), [] %}
        {% for cell in modules.re.split('[\\s,;|"]+', line) %}
            {% do keys.append(name_key(cell)) %}
        {% endfor %}
        {% if not rows and keys | select('in', input.known_keys) | list | length > 1 %}
            {{ return(none) }}
        {% elif cells | length == input.trec | length
            and modules.re.fullmatch('[Qq]?[0-9.]+', cells[1]) %}
            {% do rows.append(line) %}
        {% endif %}
    {% endfor %}
    {{ return({'format': 'trec'} if rows | length * 2 > file.head | length else none) }}
{% endmacro %}


{% macro trec_part(input, layout, files) %}
    {#- An input that keeps the id as `trec_topic` can do without the text. -#}
    {% set keeps_id = 'trec_topic' in input.columns %}
    {% if not (keeps_id or setting('topics')) %}
        {% do stop(input.var ~ ': ' ~ files[0].path ~ ' is a TREC file, which names queries by id. '
            ~ 'Give the file that has their text as judgments__topics.') %}
    {% endif %}
    {% set supplied = {'trec_topic': [{'name': 'trec_topic', 'type': 'cell', 'sql': 'cells[1]'}]} %}
    {% for name in input.trec %}
        {% do supplied.update({name: [{'name': name, 'type': 'cell',
            'sql': 'topic_text' if loop.first else 'cells[%d]' % loop.index}]} if name else {}) %}
    {% endfor %}
    {% set rows %}
        select
            cells,
            {{ 'coalesce(topic_text, cells[1])' if keeps_id else 'topic_text' }} as topic_text,
            case
                when len(cells) <> {{ input.trec | length }} then 'malformed_line'
                when topic_text is null and not {{ keeps_id }} then 'unknown_topic'
            end as row_fault,
            {{ line_origin() }} as row_origin
        from (
            select filename, line, regexp_extract_all(left(line, 20000), '[^\s\x{feff}]+') as cells
            from {{ text_lines(input, files | map(attribute='path') | list, ', filename = true') }}
        )
        left join ({{ trec_topics(input) if setting('topics')
            else "select '' as topic_id, '' as topic_text" }})
            on topic_id = {{ topic_key('cells[1]') }}
        where len(cells) > 0
    {% endset %}
    {{ return({'relation': rows, 'supplied': supplied, 'fields': supplied.values() | sum(start=[]),
        'is_trec': true}) }}
{% endmacro %}


{#- Topic 051 of a topics file is topic 51 of its qrels. -#}
{% macro topic_key(id) -%}
    regexp_replace({{ id }}, '^0+([0-9]+)$', '\1')
{%- endmacro %}


{#- Topics as `id<tab>text` lines, JSON Lines, or TREC's tagged forms, <top> and <topic>. -#}
{% macro trec_topics(input) %}
    {% set topics = dict(input, var='judgments__topics') %}
    {% set paths = find_files(topics.var, [setting('topics')]) %}
    {% set head = survey_text(topics, paths) | map(attribute='head') | sum(start=[]) | join('\n') %}
    {% set lines = text_lines(topics, paths) %}
    {% set found %}
        {% if modules.re.search('(?i)<top(ic)?[\\s>]', head) %}
        select
            regexp_extract(topic, '(?i)(?:<num>\s*(?:Number:)?|number\s*=\s*["''])\s*([^\s<"'']+)',
                1) as id,
            replace(replace(replace(replace(replace(
                regexp_extract(topic, '(?i)<(?:title|query)>\s*(?:Topic:)?([^<]*)', 1),
                '&lt;', '<'), '&gt;', '>'), '&quot;', '"'), '&apos;', ''''), '&amp;', '&') as text
        from (
            select unnest(regexp_extract_all(
                string_agg(line, ' ' order by ordinality),
                    '(?i)<top(?:ic)?[\s>].*?</top(?:ic)?>')) as topic
            from {{ lines }} with ordinality
        )
        {% elif head.startswith('{') %}
        select
            coalesce(topic ->> 'qid', topic ->> 'query_id', topic ->> '_id', topic ->> 'id') as id,
            coalesce(topic ->> 'query', topic ->> 'title', topic ->> 'text') as text
        from (select try_cast(line as json) as topic from {{ lines }})
        {% else %}
        select
            cut.id,
            case
                when regexp_full_match(cut.text, '"([^"]|"")*"')
                    and (cut.mark in (',', ';') or is_quoted)
                    then replace(cut.text[2:-2], '""', '"')
                else cut.text
            end as text
        from (
            select
                regexp_extract(line, '^\s*"?([^\s:,;"#]+)"? *([\t:,; ])(.*?)\s*$',
                    ['id', 'mark', 'text']) as cut,
                prefix(line, '"') as is_quoted
            from {{ lines }}
        )
        {% endif %}
    {% endset %}
    select
        {{ topic_key('id') }} as topic_id,
        case
            when count(distinct trim(text)) = 1 then min(trim(text))
            else {{ refusal('judgments__topics gives more than one text for topic ', 'min(id)',
                '.') }}
        end as topic_text
    from ({{ found }})
    where id <> '' and trim(text) <> ''
    group by topic_id
{% endmacro %}
