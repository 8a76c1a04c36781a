{#- The input boundary: a query that gives one input under our column names and types, one row per
    row read, with `fault` (null for a sound row) and `detail` (where a faulty row is to be found).

    declared  our columns, as in `doc_id id, shown_at time` or as a mapping; see `column_kinds`
    required  names without which a row is faulty; `score or rank` asks for either
    aliases   our name -> other names it goes by; `a.b` reaches into a nested value
    reshape   a macro (part, input) -> part, for layouts that are not one row per row
    otherwise a table to read if the var is not set

    An input is read in parts: a table, or the files that share a layout. A part has
      label     what to call it in a message
      relation  a query with the columns `row_fault`, `row_origin`, and whatever `fields` use
      fields    a list of {name, sql, type}: the columns as the user named them
      supplied  our name -> fields, for columns that are not to be looked up by name
      ours      columns that a text file's reader named, and that no column map renames
      origin    SQL for where a row is to be found, if row_origin does not say it all
      carried   the columns that `fields` and `origin` use, in a part made from text -#}
{% macro read_input(name, declared, required=[], aliases={}, reshape=none, otherwise=none) %}
    {% set kinds, columns = column_kinds(), {} %}
    {% for ours, kind in modules.re.findall('(\\w+) (\\w+)', declared) %}
        {% do columns.update({ours: kinds[kind]}) %}
    {% endfor %}
    {% set locations = input_locations(name) %}
    {% if not execute and target.type == 'duckdb' and may_be_text(locations) %}
        {% do text_copies(name) %}
    {% endif %}
    {% if not is_reading() %}
        {{ return(no_rows(columns)) }}
    {% endif %}

    {% set input = describe_input(
        name, columns, required, aliases, input_entry('column_map', name, {})) %}
    {% set selects, mapped_parts, absent = [], [], dict(input.mapped) %}
    {% for found in ([typed_part(otherwise | string)] if otherwise and not locations
        else input_parts(input, locations)) %}
        {#- A file that `judgments queue` wrote has our names, whatever the user's files have. -#}
        {% set is_ours = 'judgments_queue' in found.fields | map(attribute='name') %}
        {% set named = describe_input(name, columns, required, aliases, {}) if is_ours else input %}
        {% set part = reshape(found, named) if reshape else found %}
        {% set matched = match_columns(part, named) %}
        {% do selects.append(typed_rows(part, named, matched)) %}
        {% if not is_ours %}
            {% do mapped_parts.append(part) %}
            {% for ours in input.mapped if ours in matched or ours not in columns %}
                {% do absent.pop(ours, none) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {#- A mapped column has to be somewhere, even if it is optional. -#}
    {% do stop_for_columns(input, mapped_parts[-1], absent.values()) if absent and mapped_parts %}
    {{ return(selects | join('\nunion all\n') or no_rows(columns)) }}
{% endmacro %}


{#- Commands that only compile must work before the files or tables exist. -#}
{% macro is_reading() %}
    {{ return(execute and flags.WHICH in ['build', 'run', 'retry', 'show'] and not flags.EMPTY) }}
{% endmacro %}


{% macro input_parts(input, locations) %}
    {% set parts, patterns, parquet, text = [], [], [], [] %}
    {% for location in locations %}
        {% if location.startswith('__dbt__cte__') %}
            {% do stop(input.var ~ ' names an ephemeral model, whose columns cannot be looked up. '
                ~ 'Make that model a view.') %}
        {% endif %}
        {% do parts.append(typed_part(location)) if is_table(location)
            else patterns.append(location) %}
    {% endfor %}
    {% for path in find_files(input.var, patterns) %}
        {% do (parquet if is_parquet(path) else text).append(path) %}
    {% endfor %}
    {% do parts.extend(parquet_parts(parquet) + (text_parts(input) if text else [])) %}
    {% if text and not parts %}
        {% do stop(input.var ~ ': ' ~ text[0] ~ ' is empty, as after a failed export.') %}
    {% endif %}
    {{ return(parts) }}
{% endmacro %}


{#- A part whose columns have types of their own: a table, or else Parquet files, which are known by
    `first_file`. Times are converted right at the scan, since DuckDB pushes a filter through no
    later conversion. -#}
{% macro typed_part(relation, first_file=none) %}
    {% set sql = input_dialect() %}
    {% set fields = [] %}
    {% set rows %}
        select
        {% for column in run_query(sql.describe(relation, quoted(relation))) %}
            {% set alias, family = 'field_' ~ loop.index, type_family(column[1]) %}
            {% set value = sql.quote ~ column[0].replace(sql.quote, sql.quote * 2) ~ sql.quote %}
            {% if family == 'timestamptz' %}
                {% set value, family = sql.to_utc(value), 'timestamp' %}
            {% elif family == 'timestamp' %}
                {% set value = 'cast(%s as timestamp)' % value %}
            {% elif family == 'text' and not first_file %}
                {#- A column's collation would pass into our tables, and may make `a` equal `A`. -#}
                {% set value = sql.plain_text(value) %}
            {% endif %}
            {% do fields.append(dict(name=column[0], sql=alias, type=family, declared=column[1])) %}
            {{ value }} as {{ alias }},
        {% endfor %}
            {{ as_text('null') }} as row_fault,
            {{ 'filename' if first_file else quoted(relation) }} as row_origin
        from {{ relation }}
    {% endset %}
    {{ return(dict(label=first_file or relation, relation=rows, fields=fields)) }}
{% endmacro %}


{% macro no_rows(columns) %}
    select
        {%- for name, kind in columns.items() %}
        cast(null as {{ kind.type }}) as {{ name }},
        {%- endfor %}
        {{ as_text('null') }} as fault,
        {{ as_text('null') }} as detail
    where false
{% endmacro %}
