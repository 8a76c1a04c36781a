{#- The input boundary: a query that gives one input under our column names and types, one row per
    row read, with `fault` (null for a sound row) and `detail` (where a faulty row is to be found).

    columns   our name -> kind; `column_kinds` lists the kinds
    required  names without which a row is faulty; a list within it means "one of these"
    aliases   our name -> other names it goes by; `a.b` reaches into a nested value
    reshape   a macro (part, input) -> part, for layouts that are not one row per row
    otherwise a table to read if the var is not set

    An input is read in parts: a table, or the files that share a layout. A part has
      label     what to call it in a message
      relation  a query with the columns `row_fault`, `row_origin`, and whatever `fields` use
      fields    a list of {name, sql, type}: the columns as the user named them
      supplied  our name -> fields, for columns that are not to be looked up by name
      origin    SQL for where a row is to be found, if row_origin does not say it all
      carried   the columns that `fields` and `origin` use, in a part made from text -#}
{% macro read_input(name, columns, required=[], aliases={}, reshape=none, otherwise=none) %}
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
    {% for found in ([table_part(input, otherwise | string)] if otherwise and not locations
        else input_parts(input, locations)) %}
        {#- A file that `judgments queue` wrote has our names, whatever the user's files have. -#}
        {% set is_ours = 'judgments_queue' in found.fields | map(attribute='name') %}
        {% set named = describe_input(name, columns, required, aliases, {}) if is_ours else input %}
        {% set part = reshape(found, named) if reshape else found %}
        {% set matched = match_columns(part, named) %}
        {% do selects.append(typed_rows(part, named, matched)) %}
        {% do mapped_parts.append(part) if not is_ours %}
        {#- A mapped column has to be somewhere, even if it is optional. -#}
        {% for ours in input.mapped if not is_ours and (ours not in columns or matched[ours]
            or ours in part.get('consumed', [])) %}
            {% do absent.pop(ours, none) %}
        {% endfor %}
        {% if loop.last and absent and mapped_parts %}
            {% do stop_for_columns(input, mapped_parts[-1], absent.values()) %}
        {% endif %}
    {% endfor %}
    {{ return(selects | join('\nunion all\n') or no_rows(columns)) }}
{% endmacro %}


{#- Commands that only compile must work before the files or tables exist. -#}
{% macro is_reading() %}
    {{ return(execute and flags.WHICH in ['build', 'run', 'retry', 'show'] and not flags.EMPTY) }}
{% endmacro %}


{% macro input_parts(input, locations) %}
    {% set parts, patterns, parquet, text = [], [], [], [] %}
    {% for location in locations %}
        {% if is_table(location) %}
            {% do parts.append(table_part(input, location)) %}
        {% else %}
            {% do patterns.append(location) %}
        {% endif %}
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


{% macro table_part(input, table) %}
    {% if table.startswith('__dbt__cte__') %}
        {% do stop(input.var ~ ' names an ephemeral model, whose columns cannot be looked up. '
            ~ 'Make that model a view.') %}
    {% endif %}
    {{ return(typed_part(table, table, quoted(table))) }}
{% endmacro %}


{#- A part whose columns have types of their own: a table, or Parquet files. Times are
    converted right at the scan, since DuckDB pushes a filter through no later conversion. -#}
{% macro typed_part(label, relation, origin) %}
    {% set sql = input_dialect() %}
    {% set fields, selected = [], [] %}
    {% for column in run_query(sql.describe(relation, quoted(relation))) %}
        {% set alias, family = 'field_' ~ loop.index, type_family(column[1]) %}
        {% set value = sql.quote ~ column[0].replace(sql.quote, sql.quote * 2) ~ sql.quote %}
        {% if family == 'timestamptz' %}
            {% set value, family = sql.to_utc(value), 'timestamp' %}
        {% elif family == 'timestamp' %}
            {% set value = 'cast(' ~ value ~ ' as timestamp)' %}
        {% elif family == 'text' and not is_parquet(label) %}
            {#- A column's own collation would pass into our tables, and may make `a` equal `A`. -#}
            {% set value = sql.plain_text(value) %}
        {% endif %}
        {% do selected.append(value ~ ' as ' ~ alias) %}
        {% do fields.append(
            {'name': column[0], 'sql': alias, 'type': family, 'declared': column[1]}) %}
    {% endfor %}
    {% set rows %}
        select
            {{ selected | join(', ') }},
            {{ as_text('null') }} as row_fault,
            {{ as_text(origin) }} as row_origin
        from {{ relation }}
    {% endset %}
    {{ return({'label': label, 'relation': rows, 'fields': fields, 'converts_zone': sql.reads_files
        and 'TIMESTAMP WITH TIME ZONE' in fields | map(attribute='declared')}) }}
{% endmacro %}


{% macro no_rows(columns) %}
    {% set kinds = column_kinds() %}
    select
        {%- for name, kind in columns.items() %}
        cast(null as {{ kinds[kind].type }}) as {{ name }},
        {%- endfor %}
        {{ as_text('null') }} as fault,
        {{ as_text('null') }} as detail
    where false
{% endmacro %}
