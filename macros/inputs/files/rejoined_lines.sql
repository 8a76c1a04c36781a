{#- Joins the lines of a CSV row whose quoted cell holds line breaks, whatever those lines look
    like. A quote that nothing closes as CSV allows leaves its line, and the next, as they are.
    The lines of a row past the limit stay apart too, and are marked `is_in_long_row`. -#}
{% macro rejoined_lines(lines, separator, width) %}
    {% set mark = '\\x%02x' % separator.encode()[0] %}
    {% set inside = '(?:[^"]|"")*' %}
    {% set cell = '(?: *"%s" *| *(?:[^" %s][^%s]*)?)' % (inside, mark, mark) %}
    {% set opening = '(?:%s%s)* *"%s' % (cell, mark, inside) %}
    {% set continuing = '%s(?:" *%s%s)?' % (inside, mark, opening) %}
    {% set closing = '%s" *(?:%s%s)*' % (inside, mark, cell) %}
    (
        with numbered as materialized (
            select filename, line, ordinality as number from {{ lines }} with ordinality
        ),

        {#- `opens` is what a line does outside a quoted cell, and `when_inside` within one. #}
        roles as (
            select
                filename,
                number,
                regexp_full_match(line, {{ quoted(opening) }}) as opens,
                case
                    when regexp_full_match(line, {{ quoted(continuing) }}) then 'continues'
                    when regexp_full_match(line, {{ quoted(closing) }}) then 'closes'
                    else 'breaks'
                end as when_inside
            from numbered
            where contains(line, '"') and (opens or when_inside <> 'continues')
            qualify opens or lag(opens) over (partition by filename order by number)
        ),

        {#- Which of the two applies depends on the lines before. So a file's roles are written in
            order, as `7 opens breaks;9 closes;`, and one pattern finds the rows from the left. #}
        stretches as (
            select unnest(regexp_extract_all(
                string_agg(concat(number, if(opens, ' opens ', ' '), when_inside, ';'), ''
                    order by number),
                '\d+ opens \w+;(\d+ opens continues;)*(\d+( opens)? closes;)?')) as stretch
            from roles
            group by filename
        ),

        spanned as (
            select
                cast(regexp_extract(stretch, '^\d+') as bigint) as first_number,
                unnest(generate_series(first_number, try_cast(
                    regexp_extract(stretch, ';(\d+)( opens)? closes;$', 1) as bigint))) as number
            from stretches
        ),

        enclosed as (
            select
                *,
                count(line) over (partition by first_number) > {{ input_limits().lines_per_row }}
                    as is_in_long_row
            from spanned
            inner join numbered using (number)
        ),

        {#- With more cells than the header, it is two stray quotes and no row. #}
        joined as (
            select
                first_number,
                any_value(filename) as filename,
                string_agg(coalesce(line, ''), chr(10) order by number) as whole
            from enclosed
            where not is_in_long_row
            group by first_number
            having trim(array_to_string(
                ({{ line_cells('whole', separator) }})[{{ width + 1 }}:], '')) = ''
        )

        select filename, whole as line, false as is_in_long_row from joined
        union all
        select filename, line, is_in_long_row from enclosed anti join joined using (first_number)
        union all
        select filename, line, false from numbered anti join spanned using (number)
    )
{% endmacro %}
