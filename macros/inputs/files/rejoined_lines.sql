{#- Joins the lines of a row whose quoted cell holds line breaks. A stray quote is told from that
    by what it would enclose: lines that are whole rows by themselves, or no well-formed row. -#}
{% macro rejoined_lines(lines, separator, width) %}
    {% set mark = '\\x%02x' % separator.encode()[0] %}
    {% set cell = '( *"([^"]|"")*" *|[^"%s]*)' % mark %}
    (
        with numbered as materialized (
            select filename, line, ordinality as number from {{ lines }} with ordinality
        ),

        odd_lines as (
            select
                line,
                number as first_number,
                lead(number) over (partition by filename order by number) as last_number
            from numbered
            where {{ has_odd_quotes('line') }}
        ),

        spanned as (
            select
                first_number,
                last_number,
                unnest(generate_series(first_number, last_number)) as number
            from odd_lines
            where last_number - first_number < {{ input_limits().lines_per_row }}
                and regexp_full_match(line, {{ quoted('(%s%s)* *"([^"]|"")*' % (cell, mark)) }})
        ),

        well_formed as (
            select
                first_number,
                last_number,
                any_value(filename) as filename,
                string_agg(coalesce(line, ''), chr(10) order by number) as whole
            from spanned
            inner join numbered using (number)
            group by first_number, last_number
            having regexp_full_match(whole, {{ quoted('%s(%s%s)*' % (cell, mark, cell)) }})
                and len(regexp_extract_all(whole || {{ quoted(separator) }},
                    {{ quoted(cell ~ mark) }})) = {{ width }}
                {#- The first or the last line of a sound row may look whole, but not both. #}
                and sum(case
                    when len(string_split(coalesce(line, ''), {{ quoted(separator) }}))
                        <> {{ width }} then 0
                    when number in (first_number, last_number) then 1
                    else 2
                end) < 2
        ),

        {#- A line cannot both close a row and open one: of a chain, every other link is real. #}
        chained as (
            select *, max(chain_start) over (order by first_number) as chain
            from (
                select
                    *,
                    case
                        when lag(last_number) over (order by first_number)
                            is distinct from first_number
                            then first_number
                    end as chain_start
                from well_formed
            )
        ),

        joined as (
            select * from chained
            qualify row_number() over (partition by chain order by first_number) % 2 = 1
        )

        select filename, whole as line from joined
        union all
        select filename, line
        from numbered
        anti join (select number from spanned semi join joined using (first_number)) using (number)
    )
{% endmacro %}
