{#- Any layout of human grades as one row per grade, with the list that it is from. -#}
{% macro one_row_per_grade(part, input) %}
    {% set rows = grade_rows(part, input) %}
    {% set is_text = part.get('is_json') or part.get('is_delimited') or part.get('is_trec') %}
    {% set list = "split_part(row_origin, ': ', 1)" if is_text else as_text(quoted(part.label)) %}
    {% if 'list_number' in rows %}
        {% set list = list ~ ' || ' ~ as_text(rows.list_number) %}
    {% endif %}
    {{ return(dict(rows, supplied=dict(rows.get('supplied', {}),
        judgment_ratings=[], workbench_lists=[], query_doc_pairs=[],
        judgments_list=[{'sql': list, 'type': 'text'}]))) }}
{% endmacro %}


{% macro grade_rows(part, input) %}
    {% set names = part.fields | map(attribute='name') | map('lower') | list %}
    {% if fields_for(part, input, 'judgment_ratings') %}
        {{ return(workbench_grades(part, fields_for(part, input, 'judgment_ratings')[0])) }}
    {% elif fields_for(part, input, 'grade') %}
        {{ return(part) }}
    {% elif part.is_delimited and names[1:2] == ['docid'] and names[2:]
        and 'grade' not in input.mapped %}
        {{ return(quepid_csv_book_grades(part, input)) }}
    {% elif part.is_json and fields_for(part, input, 'workbench_lists') %}
        {{ return(workbench_response_grades(part, fields_for(part, input, 'workbench_lists')[0])) }}
    {% elif fields_for(part, input, 'query_doc_pairs') %}
        {{ return(quepid_json_book_grades(part, fields_for(part, input, 'query_doc_pairs')[0])) }}
    {% endif %}
    {% do stop_for_columns(input, part, [input.mapped.get('grade', 'grade')]) %}
{% endmacro %}


{#- {judgmentRatings: [{query, ratings: [{docId, rating}]}]} -#}
{% macro workbench_grades(part, list) %}
    {% set queries = one_row_per_entry(part, list, 'no_grade',
        limit=100 * input_limits().list_length) %}
    {% set ratings = one_row_per_entry(queries, inner_field(queries.entry, ['ratings']),
        'no_grade') %}
    {{ return(dict(ratings, supplied={
        'query': [inner_field(queries.entry, ['query'])],
        'doc_id': [inner_field(ratings.entry, ['docId'])],
        'grade': [inner_field(ratings.entry, ['rating'])],
    })) }}
{% endmacro %}


{#- The Workbench's answer to a GET: {hits: {hits: [{_source: a list}]}} -#}
{% macro workbench_response_grades(part, hits) %}
    {% set lists = one_row_per_entry(part, hits, 'no_grade') %}
    {% set rows = workbench_grades(lists, inner_field(lists.entry, ['_source', 'judgmentRatings'])) %}
    {{ return(dict(rows, list_number=lists.ordinal)) }}
{% endmacro %}


{#- {query_doc_pairs: [{query_text, doc_id, judgements: [{rating, user_email}]}]} -#}
{% macro quepid_json_book_grades(part, list) %}
    {% set pairs = one_row_per_entry(part, list, 'no_grade',
        limit=100 * input_limits().list_length) %}
    {% set ratings = one_row_per_entry(pairs, inner_field(pairs.entry, ['judgements']),
        'no_grade') %}
    {% set rating %}
        case
            {%- for flag in ['unrateable', 'judge_later'] %}
            when {{ field_text(inner_field(ratings.entry, [flag])) }} = 'true' then null
            {%- endfor %}
            else {{ field_text(inner_field(ratings.entry, ['rating'])) }}
        end
    {%- endset %}
    {{ return(dict(ratings, supplied={
        'query': [inner_field(pairs.entry, ['query_text'])],
        'doc_id': [inner_field(pairs.entry, ['doc_id'])],
        'rater': [inner_field(ratings.entry, ['user_email'])],
        'grade': [{'sql': rating, 'type': 'cell'}],
    })) }}
{% endmacro %}


{#- query, docid, and then a column for each judge. -#}
{% macro quepid_csv_book_grades(part, input) %}
    {% set judges = [] %}
    {% for field in part.fields[2:] if field.name
        and name_key(field.name) not in input.known_keys %}
        {% do judges.append(field) %}
    {% endfor %}
    {% if not judges %}
        {% do stop_for_columns(input, part, ['grade']) %}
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
