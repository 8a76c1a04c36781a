{#- A field as a timestamp in UTC, whatever the session's time zone. -#}
{% macro read_time(field) %}
    {% set sql = input_dialect() %}
    {% if field.type == 'timestamp' %}
        {{ return(field.sql) }}
    {% elif field.type in ['integer', 'fraction'] %}
        {{ return(epoch_time(field.sql, field.type == 'integer')) }}
    {% endif %}
    {% set text = field_text(field) %}
    {% set tidy = 'upper(%s)' % trimmed(text) %}
    {#- These match only days and times that exist, because Postgres has no cast that may fail. -#}
    {% set iso = '^(?:(?:19|20)[0-9]{2}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])'
        ~ '|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)'
        ~ '|(?:(?:19|20)(?:0[48]|[2468][048]|[13579][26])|2000)-02-29)'
        ~ '[T ](?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:[.][0-9]{1,9})?' %}
    {% set with_offset = iso ~ '[+-](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?$' %}
    case
        when {{ text }} is null then null
        when {{ matches(text, iso ~ '(Z|[+]00:?00)?$') }} then {{ sql.utc_time(text) }}
        when {{ matches(text, with_offset) }} then {{ sql.to_utc(sql.zoned_time(text)) }}
        when {{ matches(tidy, '^[1-9][0-9]{9}([0-9]{3}){0,3}([.,][0-9]{1,9})?$') }}
            then {{ epoch_time("cast(replace(%s, ',', '.') as decimal(28, 6))" % tidy, false) }}
        {%- if not setting('date_order') %}
        {#- 01/02/2026 and any two-digit year. Not 02/02/2026, nor 01.02.2026 (day first). #}
        {%- set start, month = '^([A-Z]+,? +)?', '(0?[1-9]|1[0-2])[/-]' %}
        {%- set same -%}
            {% for n in range(1, 13) %}{{ '|' if n > 1 }}0?{{ n }}[/-]0?{{ n }}{% endfor %}
        {%- endset %}
        when {{ matches(tidy, start ~ month * 2 ~ '[0-9]{4}') }}
            and not {{ matches(tidy, start ~ '(%s)[/-]' % same) }}
            or {{ matches(tidy, start ~ '([0-9]{1,2}[/.-]){2}[0-9]{2}([ ,T]|$)') }}
            then cast({{ refusal(field.about ~ ' has the date ', text,
                ', which may have its day or its month first. '
                ~ 'Set judgments__date_order to dmy or mdy.') }} as timestamp)
        {%- endif %}
        else
            {{ sql.to_utc(sql.zoned_time(dialect().regexp_group(
                respelled_as_iso(tidy), quoted('(%s)' % with_offset)))) }}
            + case
                when {{ matches(tidy, '[ T](0?[1-9]|1[01]):[0-9:.,]+[ \u00a0\u202f]?P[.]?M') }}
                    then interval '12' hour
                else interval '0' hour
            end
    end
{%- endmacro %}


{#- Seconds or their thousandths, and so on: from 2001 to 2286 the ranges are apart. -#}
{% macro epoch_time(number, is_integer) %}
    {% set exact = 'cast(%s as %s)' % (number, 'bigint' if is_integer else 'decimal(28, 6)') %}
    {% set microseconds %}
        case
            when {{ number }} between 1e9 and 1e10 then cast({{ exact }} * 1000000 as bigint)
            when {{ number }} between 1e12 and 1e13 then cast({{ exact }} * 1000 as bigint)
            when {{ number }} between 1e15 and 1e16 then cast({{ exact }} as bigint)
            when {{ number }} between 1e18 and 9e18
                then cast(substr({{ as_text(exact) }}, 1, 16) as bigint)
        end
    {%- endset %}
    {{ return(input_dialect().from_microseconds(microseconds)) }}
{% endmacro %}


{#- Upper-case text in any spelling that we know, as 2026-01-31T09:05:00+00:00. The hours of the
    afternoon are left for the caller to add.

    A value meets only the rules for its shape: Postgres keeps 32 compiled patterns, and is fifty
    times slower with more. -#}
{% macro respelled_as_iso(text) %}
    {% set bare = rewritten("translate(%s, '\u00a0\u202f', '  ')" % text, [
        ('^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? +| ?[(].*[)]$| ?\\[.*\\]$', ''), ('  ', ' ')]) %}
    {% set n, nn, year = '([0-9]{1,2})', '([0-9]{2})', '([0-9]{4})' %}
    {% set year_first = [
        ('^' ~ year ~ (nn * 2) ~ 'T?' ~ (nn * 3), '$1-$2-$3 $4:$5:$6'),
        ('^' ~ year ~ (nn * 2) ~ '( |T|$)', '$1-$2-$3$4'),
        ('^' ~ year ~ '[/.\u5e74-]' ~ n ~ '[/.\u6708-]' ~ n ~ '\u65e5?', '$1-$2-$3'),
    ] %}

    {% set order, day_first, month_first = setting('date_order'), '$3-$2-$1', '$3-$1-$2' %}
    {% set year_last = [
        ('^((?:[0-9]{1,2}[/.-]){2})([0-9]{2}(?:[ ,T]|$))', '$120$2'),
        ('^' ~ (n ~ '[/.-] ?') * 2 ~ year, day_first if order == 'dmy' else month_first),
    ] if order else [
        ('^' ~ (n ~ '[.] ?') * 2 ~ year, day_first),
        ('^(1[3-9]|[23][0-9])[/-]' ~ n ~ '[/-]' ~ year, day_first),
        ('^' ~ (n ~ '[/-]') * 2 ~ year, month_first),
    ] %}

    {% set day, name = n ~ '(?:ST|ND|RD|TH)?', '([A-Z]{3})[A-Z]*[.]?' %}
    {% set month_named = [
        ('^' ~ name ~ ' ' ~ day ~ ' ([0-9:]{8}(?: UTC| GMT)?) ' ~ year ~ '$', '$4-$1-$2 $3'),
        ('^' ~ name ~ ' ' ~ day ~ ',? ' ~ year, month_first),
        ('^([0-9]{1,2}[ ./-]+[A-Z]{3,9}[ /-])([0-9]{2}(?:[ ,]|$))', '$120$2'),
        ('^' ~ day ~ '[ ./-]*' ~ name ~ '[ ,/-]*' ~ year, day_first),
    ] %}
    {% for month in 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split() %}
        {% do month_named.append(('-%s-' % month, '-%02d-' % loop.index)) %}
    {% endfor %}

    {% set dated %}
        case
            when {{ matches(bare, '^[0-9]{4}[0-9/.\u5e74-]') }}
                then {{ rewritten(bare, year_first) }}
            when {{ matches(bare, '^[0-9]+[/.-] ?[0-9]') }}
                then {{ rewritten(bare, year_last) }}
            else {{ rewritten(bare, month_named) }}
        end
    {%- endset %}
    {{ return(rewritten(dated, [
        ('^' ~ year ~ '-([0-9]-)', '$1-0$2'),
        ('^' ~ year ~ '-' ~ nn ~ '-([0-9](?:[^0-9]|$))', '$1-$2-0$3'),
        ('^(.{10})$', '$1T00:00'),
        ('^(.{10})(?:,? AT |,? |[T:_])', '$1T'),
        ('T([0-9]):', 'T0$1:'),
        ('T([0-9]{2}:[0-9]{2})([^:]|$)', 'T$1:00$2'),
        (',', '.'),
        ('T12([0-9:.]+) ?A[.]?M[.]?', 'T00$1'),
        (' ?(?:[AP][.]?M[.]?|UTC|GMT|Z)| ([+-])', '$1'),
        ('(T[0-9:.]+[+-])([0-9](?::[0-9]{2})?)$', '$10$2'),
        ('(T[0-9:.]+)$', '$1+00:00'),
    ])) }}
{% endmacro %}
