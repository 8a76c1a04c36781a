{#- Human grades as one row per grade, with the list that it is from: a file, a table, or one of
    the Workbench lists in a file. Each list may have a scale of its own. -#}
{% macro one_row_per_grade(part, input) %}
    {% set rows = part if fields_for(part, input, 'grade') else quepid_book_grades(part, input) %}
    {% set source = "split_part(row_origin, ': ', 1)" if part.format else quoted(part.label) %}
    {{ return(dict(rows, supplied=dict(rows.get('supplied', {}), judgments_list=
        fields_for(part, input, 'judgments_list') + [{'sql': as_text(source), 'type': 'text'}]))) }}
{% endmacro %}


{#- The only layout with no column of grades: query, docid, and then a column for each judge. -#}
{% macro quepid_book_grades(part, input) %}
    {% set judges = [] %}
    {% for field in part.fields[2:] if field.name
        and name_key(field.name) not in input.known_keys %}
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
    {{ return(dict(part, relation=rows, supplied={
        'rater': [{'sql': 'judge', 'type': 'cell'}],
        'grade': [{'sql': 'judge_grade', 'type': 'cell'}],
    })) }}
{% endmacro %}


{#- judgments__human_grade_map as a relation of `label`, `number` and `grade`. A label that is a
    number matches by value, so that 100 covers "100.000". -#}
{% macro human_grade_map() %}
    {% set rows = [] %}
    {% set row = 'select %s as label, %s as number, %s as grade' %}
    {% set seen = {} %}
    {% for label, grade in setting('human_grade_map').items() %}
        {% if grade is not none
            and (grade is boolean or grade is not number or not 0 <= grade <= 3) %}
            {% do stop('judgments__human_grade_map must map onto 0-3, but maps ' ~ label ~ ' to '
                ~ grade ~ '.') %}
        {% endif %}
        {% set text = label | string | trim | lower %}
        {% set is_number = modules.re.fullmatch('[+-]?[0-9]*\\.?[0-9]+', text) %}
        {#- YAML reads the keys yes and no as booleans. -#}
        {% set words = [text, 'yes' if label else 'no'] if label is boolean else [text] %}
        {% for key in ([text | float] if is_number else words) %}
            {% if seen.get(key, grade) != grade %}
                {% do stop('judgments__human_grade_map gives two grades for ' ~ label ~ '.') %}
            {% elif key not in seen %}
                {% do seen.update({key: grade}) %}
                {% do rows.append(row % (as_text('null' if is_number else quoted(key)),
                    as_double(key if is_number else 'null'),
                        as_double('null' if grade is none else grade))) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(rows | join('\nunion all\n')) }}
{% endmacro %}
