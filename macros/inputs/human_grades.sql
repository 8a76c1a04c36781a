{#- Human grades as one row per grade, with the list that it is from: a file, a table, or one of
    the Workbench lists in a file. Each list may have a scale of its own. -#}
{% macro one_row_per_grade(part, input) %}
    {% set rows = part if fields_for(part, input, 'grade') else quepid_book_grades(part, input) %}
    {% set source = "split_part(row_origin, ': ', 1)" if part.format else quoted(part.label) %}
    {{ return(dict(rows, supplied=dict(rows.supplied or {}, judgments_list=
        fields_for(part, input, 'judgments_list') + [dict(sql=source, type='text')]))) }}
{% endmacro %}


{#- The only layout with no column of grades: query, docid, and then a column for each judge. -#}
{% macro quepid_book_grades(part, input) %}
    {% set judges = [] %}
    {% for field in part.fields[2:] if field.name
        and name_key(field.name) not in input.known_keys + 'name title text description url'.split() %}
        {% do judges.append(field) %}
    {% endfor %}
    {% if not judges or part.format != 'delimited' or part.fields[1].name | lower != 'docid'
        or 'grade' in input.mapped %}
        {% do stop_for_columns(input, part, [input.mapped.get('grade', 'grade')]) %}
    {% endif %}
    {% set rows %}
        select
            *,
            unnest(case when row_fault is null then {{ list_of(judges | map(attribute='name')) }}
                else [null] end) as judge,
            unnest(case when row_fault is null
                then [{{ judges | map(attribute='sql') | join(', ') }}]
                else [null] end) as judge_grade
        from ({{ part.relation }})
    {% endset %}
    {{ return(dict(part, relation=rows, supplied=dict(
        rater=[dict(sql='judge', type='cell')], grade=[dict(sql='judge_grade', type='cell')]))) }}
{% endmacro %}
