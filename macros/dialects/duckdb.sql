{% macro duckdb__judgments_dialect() %}
    {{ return({
        'text': 'varchar',
        'runs_python': true,
        'hash60': "cast('0x' || substr(md5({0}), 1, 15) as bigint)".format,
        'sha256': 'sha256({0})'.format,
        'fast_hash': 'cast(hash({0}) >> 1 as bigint)'.format,
        'epoch_micros': 'epoch_us({0})'.format,
        'json_string': 'cast(to_json({0}) as varchar)'.format,
        'may_repeat': duckdb_may_repeat,
        'unicode_nfc': 'nfc_normalize({0})'.format,
    }) }}
{% endmacro %}


{#- An aggregate that is false only if no value repeats. Counting distinct values per request costs
    as much as the rest of the scan; each value setting a bit of its own proves it for most lists. -#}
{% macro duckdb_may_repeat(expression) %}
    {% set counts = [] %}
    {% for shift in range(0, 18, 6) %}
        {% do counts.append(
            'bit_count(bit_or(1::ubigint << ((hash(%s) >> %d) & 63)))' % (expression, shift)) %}
    {% endfor %}
    {{ return('(greatest(' ~ counts | join(', ') ~ ') < count(*))') }}
{% endmacro %}
