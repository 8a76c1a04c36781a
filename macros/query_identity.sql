{#- The form in which queries are compared: composed (NFC), full-width letters and Latin ligatures
    folded, invisible characters dropped, lower case, and single spaces. Warehouses disagree on
    the lower case of a dotted capital I and of a final sigma, so those are settled here. -#}
{% macro normalised_query(expression) %}
    {% set sql = dialect() %}
    {% set wide, narrow = [], [] %}
    {% for code in range(33, 127) %}
        {% do wide.append('%c' % (code + 65248)) %}
        {% do narrow.append('%c' % code) %}
    {% endfor %}
    {% set text = sql.translate(
        expression, quoted(wide | join ~ '\u200b\u2060\ufeff\u00ad'), quoted(narrow | join)) %}
    {% set composed = sql.unicode_nfc(
        "replace(replace(replace(%s, '\ufb00', 'ff'), '\ufb01', 'fi'), '\ufb02', 'fl')" % text) %}
    {% set folded = sql.lower(sql.translate(composed, "'\u0130'", "'i'")) %}
    {#- A sigma that ends a word takes its final form, however it was typed. -#}
    {% set folded = sql.regexp_replace(sql.translate(folded, "'\u03c2'", "'\u03c3'"),
        quoted('\u03c3([^\u03ac-\u03ce]|$)'), quoted('\u03c2' ~ sql.first_group)) %}
    {% set spaces = '[\\s\u000b\u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+' %}
    {% set is_ascii = sql.regexp_group(expression, "'([^ -~])'") ~ ' is null' %}
    {% set forms = (expression, composed) if setting('keep_case') else (sql.lower(expression), folded) %}
    {{ return('trim(' ~ sql.regexp_replace(
        'case when %s then %s else %s end' % ((is_ascii,) + forms), quoted(spaces), "' '") ~ ')') }}
{% endmacro %}


{#- 60 bits of MD5, the same on every warehouse. The length keeps the two parts apart. -#}
{% macro query_id(context, query) %}
    {{ return(dialect().hash60(
        as_text('length(' ~ context ~ ')') ~ " || ':' || " ~ context ~ ' || ' ~ query)) }}
{% endmacro %}


{#- One query in five is held out, the same one on every warehouse and run. -#}
{% macro query_split(query_id) -%}
    case when {{ query_id }} % 5 = 0 then 'test' else 'train' end
{%- endmacro %}


{#- True for normalised text that stands for many needs, such as `(not set)`. -#}
{% macro is_placeholder_query(query) -%}
    {{ is_one_of('lower(' ~ query ~ ')', lowered('placeholder_queries')) }}
{%- endmacro %}


{#- Gives rows that have a query_id its text and context, as `texts`. -#}
{% macro join_query_texts() -%}
    left join {{ ref_in_view('judgments__query_texts') }} as texts using (query_id)
{%- endmacro %}
