{#- RankLib lists: `3 qid:1 1:0.5 # doc_id query`. A query's text is in a comment line,
    `# qid:1: query`, or else after the document, or else in judgments__topics. -#}
{% macro ranklib_layout(input, file) %}
    {% set rows = [] %}
    {% for line in file.head if 'ranklib' in (input.trec or [])
        and modules.re.match('\ufeff?\\s*(#|[-+]?[0-9.]+\\s)\\s*qid:\\S', line) %}
        {% do rows.append(line) %}
    {% endfor %}
    {% set comments = file.head | reject('in', rows) | map('first') | select('eq', '#') | list %}
    {{ return({'format': 'ranklib'}
        if rows | length * 2 > file.head | length - comments | length else none) }}
{% endmacro %}


{% macro ranklib_part(input, layout, files) %}
    {% set rows %}
        with lines as (
            select filename, trim(line, ' ' || chr(9) || chr(65279)) as line
            from {{ text_lines(input, files | map(attribute='path') | list, ', filename = true') }}
        ),

        {#- A query's weight may follow its text, as in `tent*1`. #}
        comments as (
            select
                filename,
                regexp_extract(line, '^#\s*qid:([^\s:]+):\s*(.*?)(?:\*[0-9.]+)?$', ['qid', 'text'])
                    as comment
            from lines
        ),

        listed as (
            select filename, comment.qid as qid, nullif(min(comment.text), '') as listed_text
            from comments
            where comment.qid <> ''
            group by all
        ),

        {#- LETOR writes `#docid = d inc = 1`, and no text. #}
        graded as (
            select
                *,
                regexp_extract(line,
                    '^(\S+)\s+qid:([^\s#]+)[^#]*(?:#\s*(?:docid = (\S+).*|(\S+)\s*(.*)))?',
                    ['grade', 'qid', 'letor_id', 'doc_id', 'text']) as cut,
                cut['qid'] as qid
            from lines
            where line <> '' and not prefix(line, '#')
        )

        select
            cut,
            coalesce(listed_text, nullif(cut.text, '')) as own_text,
            coalesce(own_text, topic_text) as query_text,
            case when own_text is null then topic_context end as query_context,
            case
                when qid = '' then 'malformed_line'
                when query_text is null then 'unknown_topic'
            end as row_fault,
            {{ line_origin() }} as row_origin
        from graded
        left join listed using (filename, qid)
        left join ({{ trec_topics(input) }}) on topic_id = {{ topic_key('qid') }}
    {% endset %}
    {{ return(headerless_part(rows, {'query': 'query_text', 'context': 'query_context',
        'doc_id': 'concat(cut.letor_id, cut.doc_id)', 'grade': 'cut.grade'})) }}
{% endmacro %}
