{#- DuckDB stops at a .gz that is cut short, but reads a .zst up to the cut and says nothing. So
    this steps from header to header (RFC 8878): a whole file ends just where a frame does. -#}
{% macro check_zstd_is_whole(input, path) %}
    {% set walk = namespace(place={'done': 0, 'is_in_frame': false, 'flags': 0}) %}
    {% for round in range(10000) %}
        {% set size, reached = run_query(zstd_steps(path, walk.place, 2 ** ([round, 6] | min)))[0] %}
        {% set walk.place = fromjson(reached) if reached else none %}
        {% if not walk.place or walk.place.done >= size %}
            {% if not walk.place or walk.place.done > size or walk.place.is_in_frame %}
                {% do stop(input.var ~ ': ' ~ path ~ ' is cut short, or is not Zstandard. '
                    ~ 'Copy or export it again.') %}
            {% endif %}
            {{ return(none) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{#- The file's size, and the place that some steps from `start` lead to. Every slice of a blob
    copies all of it, so one stretch is cut out and read by the bit. -#}
{% macro zstd_steps(path, start, effort) %}
    {% set stretch = 128 * 1024 * 1024 %}
    select size, cast(to_json(list_reduce(
        range({{ effort }} * (8 + least(size, {{ stretch }}) // 10000)),
        lambda place, step: case
            when place is null or place.done >= least(size, {{ start.done + stretch }}) then place
            else list_transform(
                [list_sum(list_transform(range(64), lambda i: cast(get_bit(bits,
                    cast(8 * (place.done - {{ start.done }}) + xor(i, 7) as integer)) as hugeint) << i))],
                lambda header: {{ place_after_zstd_header() }})[1]
        end,
        cast({{ start }} as struct(done hugeint, is_in_frame boolean, flags hugeint))
    )) as varchar)
    from (
        select
            size,
            cast(content[{{ start.done + 1 }}:{{ start.done + stretch + 8 }}]
                || unhex('0000000000000000') as bit) as bits
        from read_blob({{ file_list([path]) }})
    )
{% endmacro %}


{#- `header` is the eight bytes at `place` as a little-endian number. It heads a block, a frame, or
    a frame to skip; anything else gives null. -#}
{% macro place_after_zstd_header() %}
    {% set magic, flags = '(header & %d)' % 0xFFFFFFFF, '((header >> 32) & 255)' %}
    case
        {#- Bit 0 marks the last block, which a checksum may follow. Type 1 is one byte long. #}
        when place.is_in_frame then {
            'done': place.done + 3 + if(header & 6 = 2, 1, (header & {{ 0xFFFFFF }}) >> 3)
                + (header & 1) * (place.flags & 4),
            'is_in_frame': header & 1 = 0,
            'flags': place.flags
        }
        {#- The flags give the length of the dictionary id, and of the window and content sizes. #}
        when {{ magic }} = {{ 0xFD2FB528 }} then {
            'done': place.done + 5 + [0, 1, 2, 4][1 + cast({{ flags }} & 3 as integer)]
                + if({{ flags }} & 32 = 0, [1, 3, 5, 9], [1, 2, 4, 8])[
                    1 + cast({{ flags }} >> 6 as integer)],
            'is_in_frame': true,
            'flags': {{ flags }}
        }
        when {{ magic }} >> 4 = {{ 0x184D2A5 }}
            then struct_update(place, done := place.done + 8 + (header >> 32))
    end
{% endmacro %}
