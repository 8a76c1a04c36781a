{#- Which of the user's columns stands for each of ours. -#}

{#- `Doc ID`, `docId` and `doc_id` are one name. -#}
{% macro name_key(name) %}
    {{ return(modules.re.sub('[\\s_\\-\ufeff\u200b]|^#', '', name | string).lower()) }}
{% endmacro %}


{#- What `read_input` was told of an input, with `names`: for each of our columns, the names to look
    for under the user's column map, `mapped`. -#}
{% macro describe_input(name, columns, required, aliases, mapped) %}
    {% if mapped is not mapping or mapped.values() | reject('string') | list %}
        {% do stop('judgments__column_map must give our name and then yours for each column, '
            ~ 'such as {' ~ name ~ ': {doc_id: sku}}, not ' ~ mapped ~ '.') %}
    {% endif %}
    {% for ours in mapped if ours not in columns and ours != setting('segment_by') %}
        {% do stop('judgments__column_map: ' ~ name ~ ' has no column ' ~ ours ~ '. Our name '
            ~ 'comes first, and is one of ' ~ columns | join(', ') ~ '.') %}
    {% endfor %}

    {% set names, keys, choices = {}, [], [] %}
    {% for ours in columns %}
        {% set others = aliases.get(ours, []) %}
        {% if ours in mapped %}
            {% set usual = [mapped[ours]] %}
        {% elif ours == 'segment' and name != 'seed_curve' %}
            {% set by = setting('segment_by') %}
            {% set usual = [mapped.get(by, by)] + others if by else [] %}
        {% else %}
            {#- A column that the map gives to another of ours is taken. -#}
            {% set usual = ([ours] + others) | reject('in', mapped.values()) | list %}
        {% endif %}
        {% do names.update({ours: usual}) %}
        {% for theirs in usual %}
            {% do keys.extend([name_key(theirs), name_key(theirs.split('.')[0])]) %}
        {% endfor %}
    {% endfor %}
    {% for choice in required %}
        {% do choices.append(choice.split(' or ')) %}
    {% endfor %}
    {{ return(dict(name=name, var='judgments__' ~ name, columns=columns, required=choices,
        names=names, known_keys=keys, mapped=mapped)) }}
{% endmacro %}


{% macro input_names() %}
    {{ return(var('click_judgments_settings').items() | selectattr('1.kind', 'eq', 'input')
        | map('first') | list) }}
{% endmacro %}


{#- One input's entry in a setting that is a mapping by input. -#}
{% macro input_entry(setting_name, name, default) %}
    {% set entries = setting(setting_name) %}
    {% for input in entries if input not in input_names() %}
        {% do stop('judgments__' ~ setting_name ~ ' names the input ' ~ input
            ~ ', but the inputs are ' ~ input_names() | join(', ') ~ '.') %}
    {% endfor %}
    {{ return(entries.get(name) or default) }}
{% endmacro %}


{#- The fields that hold one of our columns, best first. -#}
{% macro fields_for(part, input, ours) %}
    {% if ours in part.supplied %}
        {{ return(part.supplied[ours]) }}
    {% elif ours in part.ours %}
        {{ return(part.fields | selectattr('name', 'eq', ours) | list) }}
    {% endif %}
    {% if 'by_key' not in part %}
        {% do part.update(by_key={}) %}
        {% for field in part.fields %}
            {% do part.by_key.setdefault(name_key(field.name), []).append(field) %}
        {% endfor %}
    {% endif %}
    {% set found = [] %}
    {% for theirs in input.names[ours] %}
        {% set alike = part.by_key.get(name_key(theirs), []) %}
        {% set exact = alike | selectattr('name', 'eq', theirs) | list %}
        {% if part.format == 'json' %}
            {% do found.extend(exact + alike | reject('in', exact) | list) %}
        {% elif (exact or alike)[1:] %}
            {% do stop(input.var ~ ': ' ~ part.label ~ ' has more than one column named '
                ~ theirs ~ '. Rename all but one.') %}
        {% else %}
            {% do found.extend(exact or alike) %}
        {% endif %}
        {% if not alike and '.' in theirs %}
            {% set path = theirs.split('.') %}
            {% for outer in part.by_key.get(name_key(path[0]), []) %}
                {% do found.append(inner_field(outer, path[1:])) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{#- The fields of each of our columns that a part has. Stops if it lacks a required one. -#}
{% macro match_columns(part, input) %}
    {% set matched, missing = {}, [] %}
    {% for ours in input.columns %}
        {% set fields = fields_for(part, input, ours) %}
        {% do matched.update({ours: fields}) if fields %}
    {% endfor %}
    {% for choice in input.required if not choice | select('in', matched) | list %}
        {% do missing.append(input.mapped.get(choice[0]) or choice | join(' or ')) %}
    {% endfor %}
    {% do stop_for_columns(input, part, missing) if missing %}
    {{ return(matched) }}
{% endmacro %}


{% macro stop_for_columns(input, part, missing) %}
    {% do stop(input.var ~ ': ' ~ part.label ~ ' has no column ' ~ missing | join(' and no column ')
        ~ '. Columns found: ' ~ (part.fields | map(attribute='name') | join(', ') or 'none')
        | truncate(600) ~ '. If yours go by other names, give them in judgments__column_map,'
        ~ ' such as {' ~ input.name ~ ': {' ~ input.required[0][0] ~ ': your name}}.') %}
{% endmacro %}
