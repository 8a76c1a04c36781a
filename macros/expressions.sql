{#- Small SQL expressions that read the same on every warehouse. -#}

{#- These two are called too often to go through `dialect`. -#}
{% macro as_text(expression) -%}
    cast({{ expression }} as {{ 'string' if target.type == 'spark' else 'text' }})
{%- endmacro %}


{% macro as_double(expression) -%}
    cast({{ expression }} as double{{ ' precision' if target.type == 'postgres' }})
{%- endmacro %}


{#- A key for joining rows within one run. Each warehouse uses its quickest hash, so it is never
    stored for a later run. -#}
{% macro fast_hash(columns) %}
    {{ return(dialect().fast_hash(columns)) }}
{% endmacro %}


{% macro micros_between(earlier, later) -%}
    ({{ dialect().epoch_micros(later) }} - {{ dialect().epoch_micros(earlier) }})
{%- endmacro %}


{#- Null where the denominator is 0. -#}
{% macro ratio(numerator, denominator) -%}
    ({{ as_double(numerator) }} / nullif({{ as_double(denominator) }}, 0))
{%- endmacro %}


{#- A sum of counts. Doubles add them faster than the wide integers of a plain sum, and exactly
    up to 2^53, which a sum of millionths can pass. -#}
{% macro total(expression) -%}
    cast(coalesce(sum({{ as_double(expression) }}), 0) as bigint)
{%- endmacro %}


{% macro count_where(condition) -%}
    count(case when {{ condition }} then 1 end)
{%- endmacro %}


{#- A column for each name and its condition. -#}
{% macro counts_where(conditions) -%}
    {% for name, condition in conditions.items() -%}
    {{ count_where(condition) }} as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}


{#- A string literal. Every value that a user supplies enters SQL through here. -#}
{% macro quoted(value) %}
    {% set text = value | string %}
    {% if target.type == 'spark' %}
        {% set text = text.replace('\\', '\\\\').replace("'", "\\'").replace('${', '\\u0024{') %}
    {% else %}
        {% set text = text.replace("'", "''") %}
    {% endif %}
    {{ return("'" ~ text ~ "'") }}
{% endmacro %}


{% macro is_one_of(expression, values) %}
    {% set literals = [] %}
    {% for value in values %}
        {% do literals.append(quoted(value)) %}
    {% endfor %}
    {{ return(expression ~ ' in (' ~ literals | join(', ') ~ ')' if literals else 'false') }}
{% endmacro %}


{% macro now_utc() -%}
    {%- set now = modules.datetime.datetime.now(modules.pytz.utc) -%}
    cast('{{ now.strftime("%Y-%m-%d %H:%M:%S.%f") }}' as timestamp)
{%- endmacro %}


{#- SQL for a message: each <...> of the text is a SQL expression, and <%...> one shown as a
    percentage, and <+...> one shown as a change, such as +2.5%. -#}
{% macro message(text) %}
    {% set parts = [] %}
    {% for part in modules.re.split('[<>]', text.split() | join(' ')) %}
        {% if loop.index is odd %}
            {% do parts.append(quoted(part)) %}
        {% elif part.startswith('+') %}
            {% do parts.append(signed('100 * ' ~ part[1:], 1) ~ " || '%'") %}
        {% else %}
            {% do parts.append(as_text('cast(round(100 * ' ~ part[1:] ~ ') as bigint)') ~ " || '%'"
                if part.startswith('%') else as_text(part)) %}
        {% endif %}
    {% endfor %}
    {{ return(parts | join(' || ')) }}
{% endmacro %}


{% macro signed(number, decimals) -%}
    case when round({{ 10 ** decimals }} * {{ number }}) < 0 then '-' else '+' end
    || cast(abs({{ number }}) as decimal(18, {{ decimals }}))
{%- endmacro %}


{% macro one_row_each(column, texts) %}
    {% set rows = [] %}
    {% for text in texts %}
        {% do rows.append('select ' ~ as_text(quoted(text)) ~ ' as ' ~ column) %}
    {% endfor %}
    {{ return(rows | join(' union all ') or without_rows('select ' ~ as_text('null') ~ ' as ' ~ column)) }}
{% endmacro %}
