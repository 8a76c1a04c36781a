{#- Above anything real. A row past a limit is set aside. -#}
{% macro input_limits() %}
    {{ return(dict(text_bytes=100000, list_length=10000, position=100000)) }}
{% endmacro %}


{#- `read` turns a field into the type. A value that a `strict` kind cannot read is a fault, and so
    is one that is not `within` the range, or is too long for a `short` kind. -#}
{% macro column_kinds() %}
    {% set sql = dialect() %}
    {% set text = dict(type=sql.text, read=read_text) %}
    {% set number = dict(type=sql.double, read=read_number, strict=true) %}
    {{ return(dict(
        id=dict(text, read=read_id, short=true),
        text=dict(text, short=true),
        long_text=text,
        hash=dict(text, read=read_hash, strict=true),
        filters=dict(text, read=read_filters),
        boolean=dict(type='boolean', read=read_boolean, strict=true),
        position=dict(type='integer', read=read_integer, strict=true,
            within='0 and ' ~ input_limits().position),
        number=number,
        number_or_null=dict(number, strict=false),
        seconds=dict(number, within='0 and 1e12'),
        time=dict(type='timestamp', read=read_time, strict=true,
            within="timestamp '1990-01-01' and timestamp '2100-01-01'"),
    )) }}
{% endmacro %}


{#- One part under our names and types. A column that already has its type passes through as it
    is, so that a filter on it reaches the scan. -#}
{% macro typed_rows(part, input, matched) %}
    {% set raw, found = {}, [] %}
    {% for name, fields in matched.items() %}
        {% set field = single_field(fields) %}
        {% do found.append(field.sql ~ ' as raw_' ~ name) %}
        {% do raw.update({name: dict(field, sql='raw_' ~ name, about=input.var ~ ': ' ~ name,
            decimal_mark='comma' if part.separator == ';')}) %}
    {% endfor %}
    {% set checks, origin = row_checks(input, raw), part.origin or 'row_origin' %}

    select
        {%- for name, kind in input.columns.items() %}
        {{ name if name in raw else 'cast(null as %s)' % kind.type }} as {{ name }},
        {%- endfor %}
        fault,
        case
            when fault is null then null
            {%- for check in checks if check.detail %}
            when fault = '{{ check.fault }}' then {{ check.detail }} || {{ origin }}
            {%- endfor %}
            else {{ origin }}
        end as detail
    from (
        select
            typed.*,
            case
                when row_fault is not null then row_fault
                when {{ checks | map(attribute='passes') | join(' and ') or 'true' }} then null
                {%- for check in checks %}
                when {{ check.condition }} then '{{ check.fault }}'
                {%- endfor %}
                {%- if 'TIMESTAMP WITH TIME ZONE' in part.fields | map(attribute='declared') %}
                {#- Never reached. It keeps a filter on `fault` away from the scan, where it would
                    stop DuckDB, whose name for the type this is, from skipping row groups by a
                    converted time. #}
                when row_origin is null then error('a row came from nowhere')
                {%- endif %}
            end as fault
        from (
            select
                {%- for name, field in raw.items() %}
                {{ input.columns[name].read(field) }} as {{ name }},
                {%- endfor %}
                found.*
            from (
                select {{ (found + part.get('carried', [])) | join(', ') }}, row_fault, row_origin
                from ({{ part.relation }}) as part
            ) as found
        ) as typed
    ) as checked
{% endmacro %}


{#- `condition` finds the fault. `passes` is a cheaper test that nearly every sound row meets. -#}
{% macro row_checks(input, raw) %}
    {% set sql, limit, checks = input_dialect(), input_limits().text_bytes, [] %}
    {% for name, field in raw.items() %}
        {% set kind, text = input.columns[name], as_text(field.sql) %}
        {% set detail = "'%s ' || substr(%s, 1, 100) || ' in '" % (name, text) %}
        {% if kind.strict and field.type != kind.type %}
            {% do checks.append(dict(fault='unreadable_' ~ name, detail=detail,
                passes='(%s is not null or %s is null)' % (name, field.sql),
                condition='case when %s is null and %s is not null then not %s else false end'
                    % (name, field.sql, says_nothing(text)))) %}
        {% endif %}
        {% if kind.within %}
            {% do checks.append(dict(fault=name ~ '_out_of_range', detail=detail,
                passes='(%s between %s or %s is null)' % (name, kind.within, name),
                condition=name ~ ' not between ' ~ kind.within)) %}
        {% elif kind.short and (field.type == 'cell'
            or field.type == 'text' and name in input.required | sum(start=[])) %}
            {% do checks.append(dict(fault=name ~ '_too_long', detail=detail,
                passes='(%s <= %d or %s is null)' % (sql.bytes(field.sql), limit, field.sql),
                condition=sql.bytes(field.sql) ~ ' > ' ~ limit)) %}
        {% endif %}
    {% endfor %}
    {% for choice in input.required %}
        {% set names = choice | select('in', raw) | list %}
        {% set name = names[0] %}
        {% do checks.append(dict(fault='missing_' ~ choice[0],
            passes=sql.is_surely_filled(raw[name].sql)
                if raw[name].type == 'text' and input.columns[name].short
                else name ~ ' is not null',
            condition=names | join(' is null and ') ~ ' is null')) %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}


{#- Several fields for one column count as the first that has a value. JSON becomes text here. -#}
{% macro single_field(fields) %}
    {% if fields | length == 1 and fields[0].type not in ['json', 'nested', 'binary', 'other'] %}
        {{ return(fields[0]) }}
    {% endif %}
    {% set texts = [] %}
    {% for field in fields %}
        {% do texts.append(
            field_text(field) if loop.last else "nullif(%s, '')" % field_text(field)) %}
    {% endfor %}
    {{ return(dict(
        sql='coalesce(%s)' % (texts | join(', ')) if texts[1:] else texts[0],
        type='text' if fields[0].type == 'other' else 'cell',
        from_json=fields[0].type == 'json',
    )) }}
{% endmacro %}
