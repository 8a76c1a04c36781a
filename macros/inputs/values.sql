{#- Each `read_*` macro takes a field, {sql, type}, and gives SQL for its value, or null. -#}

{#- The first family that a declared type fits. Besides these, `cell` is text from a file, which
    may have spaces around it. -#}
{% macro type_family(declared) %}
    {% for family, pattern in dict(
        nested='.*\\]|(struct|map|array|tuple)\\b.*',
        text='(varchar|text|string|character varying)\\b.*',
        json='jsonb?|variant',
        integer='u?(tiny|small|big|huge)?int(eger)?',
        fraction='(double|float|real|decimal|numeric)\\b.*',
        boolean='boolean',
        binary='blob|binary|bytea',
        timestamptz=input_dialect().zoned_type,
        timestamp='timestamp.*|date',
    ).items() if modules.re.fullmatch(pattern, declared.lower(), modules.re.DOTALL) %}
        {{ return(family) }}
    {% endfor %}
    {{ return('other') }}
{% endmacro %}


{% macro matches(text, pattern) %}
    {{ return(input_dialect().matches(text, quoted(pattern))) }}
{% endmacro %}


{#- Applies (pattern, replacement) pairs in turn. A replacement names groups as $1 to $9, so $10
    is the first group and then a 0. -#}
{% macro rewritten(text, rules) %}
    {% set sql, result = dialect(), namespace(sql=text) %}
    {% for pattern, replacement in rules %}
        {% set is_literal = modules.re.fullmatch('[A-Z, -]+', pattern) %}
        {% set result.sql = ('replace({0}, {1}, {2})'.format if is_literal else sql.regexp_replace)(
            result.sql, quoted(pattern), quoted(replacement.replace('$', sql.first_group[0]))) %}
    {% endfor %}
    {{ return(result.sql) }}
{% endmacro %}


{% macro trimmed(text) %}
    {{ return(input_dialect().trim(text, "' \t\r\n\u00a0\u202f\u3000\u200b\ufeff'")) }}
{% endmacro %}


{#- How programs and people write "no value" where a number or a time belongs. -#}
{% macro says_nothing(text) %}
    {% set words = ['', '(not set)'] + 'null none nan nat na n/a #n/a <na> \\n -'.split() %}
    ({{ is_one_of('lower(%s)' % trimmed(text), words) }})
{%- endmacro %}


{#- A whole number is written without a fraction, so that the id 12.0 is the id 12. -#}
{% macro field_text(field) %}
    {% set sql, value = input_dialect(), field.sql %}
    {% if field.type in ['text', 'cell'] %}
        {{ return(value) }}
    {% elif field.type in ['json', 'nested'] %}
        {{ return(sql.json_text(field_json(field))) }}
    {% elif field.type == 'binary' %}
        {{ return(sql.binary_text(value)) }}
    {% elif field.type == 'fraction' %}
        case
            when abs({{ value }}) < 1e37 and {{ value }} = round({{ value }})
                then {{ as_text('cast(%s as decimal(38, 0))' % value) }}
            else nullif(lower({{ as_text(value) }}), 'nan')
        end
    {% else %}
        {{ return(as_text(value)) }}
    {% endif %}
{% endmacro %}


{#- Text keeps the spaces around it, since a query's hash covers them. An id does not. -#}
{% macro read_text(field) %}
    {{ return("case when {1} then {0} when trim({0}) <> '' then {0} end"
        .format(field.sql, input_dialect().is_surely_filled(field.sql))
        if field.type in ['text', 'cell'] else field_text(field)) }}
{% endmacro %}


{% macro read_id(field) %}
    {% if field.type != 'cell' %}
        {{ return(read_text(field)) }}
    {% endif %}
    case
        when {{ input_dialect().is_surely_trimmed(field.sql) }} then {{ field.sql }}
        else nullif({{ trimmed(field.sql) }}, '')
    end
{%- endmacro %}


{% macro read_hash(field) %}
    {{ return('case when length({0}) = 64 then lower({0}) end'.format(read_id(field))) }}
{% endmacro %}


{#- DuckDB turns a list of five into a join, and then reads the column in every pass. -#}
{% macro read_filters(field) %}
    {{ return(("case when lower({0}) not in ('{{}}', '[]', 'null', 'none') "
        ~ "and lower({0}) <> 'false' then {0} end").format(read_id(field))) }}
{% endmacro %}


{#- A count of clicks is true from 1 up. Spreadsheets write the words in their own language. -#}
{% macro read_boolean(field) %}
    {% if field.type == 'boolean' %}
        {{ return(field.sql) }}
    {% elif field.type == 'integer' %}
        {{ return('case when {0} >= 0 then {0} > 0 end'.format(field.sql)) }}
    {% endif %}
    {% set word = 'lower(%s)' % trimmed(field_text(field)) %}
    case
        when {{ field_text(field) }} = '0' then false
        when {{ matches(word, '^(f|false|n|no|off|falsch|faux|falso|0+([.,]0+)?)$') }} then false
        when {{ matches(word, '^(t|true|y|yes|on|wahr|vrai|verdadero|[0-9]+([.,]0+)?)$') }}
            then true
    end
{%- endmacro %}


{% macro read_integer(field) %}
    {% if field.get('declared', '').lower() in ['integer', 'int', 'smallint', 'tinyint'] %}
        {{ return('cast(%s as integer)' % field.sql) }}
    {% elif field.type == 'integer' %}
        {{ return(input_dialect().try_integer(field.sql)) }}
    {% endif %}
    {% set number = read_number(field) %}
    case
        {%- if field.type in ['text', 'cell'] %}
        when {{ matches(field.sql, '^[0-9]{1,9}$') }} then cast({{ field.sql }} as integer)
        {%- endif %}
        when abs({{ number }}) < 2e9 and {{ number }} = floor({{ number }})
            then cast({{ number }} as integer)
    end
{%- endmacro %}


{#- Only the form 1,234 can be read two ways, and 1.234 where the comma is the decimal mark. -#}
{% macro read_number(field) %}
    {% if field.type == 'integer' %}
        {{ return(as_double(field.sql)) }}
    {% elif field.type == 'fraction' %}
        {{ return('case when abs({0}) < 1e300 then {0} end'.format(as_double(field.sql))) }}
    {% endif %}
    {% set text = field_text(field) %}
    {% set mark = setting('decimal_mark') or field.decimal_mark %}
    {% set groups_with_points = setting('decimal_mark') == 'comma' and not field.from_json %}
    {% set bare = rewritten(trimmed(text), [
        ("([0-9])[ '\u2019\u00a0\u202f]([0-9]{3})", '$1$2'), ('[ \u00a0]?%$', 'e-2'),
            ('^\u2212', '-')]) %}
    {% set lead = '^[+-]?[1-9][0-9]{0,2}' %}
    case
        {%- if groups_with_points %}
        when {{ matches(bare, lead ~ '([.][0-9]{3}){1,6}$') }}
            then {{ as_double("replace(%s, '.', '')" % bare) }}
        {%- endif %}
        when {{ matches(text, number_pattern()) }} then {{ as_double(text) }}
        {%- if mark != 'comma' %}
        when {{ matches(bare, lead ~ ',[0-9]{3}$') }}
            then {{ as_double("replace(%s, ',', '')" % bare if mark else refusal(
                field.about ~ ' has the number ', text, ', whose comma may mark decimals or '
                ~ 'thousands. Set judgments__decimal_mark to comma or point.')) }}
        {%- endif %}
        when {{ matches(bare, lead ~ '((,[0-9]{3}){1,6}[.][0-9]{1,30}|(,[0-9]{3}){2,6})$') }}
            then {{ as_double("replace(%s, ',', '')" % bare) }}
        when {{ matches(bare, lead ~ '([.][0-9]{3}){1,6},[0-9]{1,30}$') }}
            then {{ as_double("replace(replace(%s, '.', ''), ',', '.')" % bare) }}
        else {{ plain_number("replace(%s, ',', '.')" % bare) }}
    end
{%- endmacro %}


{#- Groups that capture would make this 25 times slower on Postgres. -#}
{% macro number_pattern() %}
    {{ return('^[+-]?(?:[0-9]{1,30}(?:[.][0-9]{0,30})?|[.][0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?$') }}
{% endmacro %}


{% macro plain_number(text) %}
    {{ return(as_double(dialect().regexp_group(text, quoted('(%s)' % number_pattern())))) }}
{% endmacro %}


{#- SQL of type text that stops the run, and quotes the value, on the first row that reaches it. -#}
{% macro refusal(before, value, after) %}
    {{ return(as_text(input_dialect().raise(quoted('click_judgments: ' ~ before)
        ~ ' || substr(%s, 1, 200) || ' % value ~ quoted(after)))) }}
{% endmacro %}
