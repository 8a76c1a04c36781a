{% macro duckdb__judgments_dialect() %}
    {{ return({
        'text': 'varchar',
        'double': 'double',
        'runs_python': true,
        'string_escapes': [("'", "''")],
        'round': 'round({0}, {1})'.format,
        'median': 'median({0})'.format,
        'add_days': '({0} + cast({1} as integer))'.format,
        'days_between': '({1} - {0})'.format,
        'hash60': "cast('0x' || substr(md5({0}), 1, 15) as bigint)".format,
        'sha256': 'sha256({0})'.format,
        'bit': '(cast(1 as bigint) << cast({0} as integer))'.format,
        'bit_count': 'bit_count({0})'.format,
        'fast_hash': 'cast(hash({0}) >> 1 as bigint)'.format,
        'epoch_micros': 'epoch_us({0})'.format,
        'join_sorted': "string_agg({0}, ', ' order by {1})".format,
        'json_string': 'cast(to_json({0}) as varchar)'.format,
        'first_group': '\\1',
        'byte_order': '{0}'.format,
        'may_repeat': duckdb_may_repeat,
        'regexp_replace': "regexp_replace({0}, {1}, {2}, 'g')".format,
        'regexp_group': "nullif(regexp_extract({0}, {1}, 1), '')".format,
        'unicode_nfc': 'nfc_normalize({0})'.format,
        'lower': 'lower({0})'.format,
        'list_tables': ('select table_schema, table_name from information_schema.tables '
            ~ 'where table_catalog = {0} and table_schema = {1}').format,
        'translate': 'translate({0}, {1}, {2})'.format,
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
    {{ return('(greatest(' ~ counts | join(', ') ~ ') < count(' ~ expression ~ '))') }}
{% endmacro %}
