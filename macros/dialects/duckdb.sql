{% macro duckdb__judgments_dialect() %}
    {{ return({
        'text': 'varchar',
        'double': 'double',
        'runs_python': true,
        'string_escapes': [("'", "''")],
        'round': 'round({0}, {1})'.format,
        'median': 'median({0})'.format,
        'epoch_seconds': '(epoch_us({0}) / 1e6)'.format,
        'add_days': '({0} + cast({1} as integer))'.format,
        'days_between': '({1} - {0})'.format,
        'hash60': "cast('0x' || substr(md5({0}), 1, 15) as bigint)".format,
        'sha256': 'sha256({0})'.format,
        'bit': '(cast(1 as bigint) << cast({0} as integer))'.format,
        'bit_count': 'bit_count({0})'.format,
        'count_distinct_few': 'list_unique(list({0}))'.format,
        'regexp_replace': "regexp_replace({0}, {1}, {2}, 'g')".format,
        'regexp_group': "nullif(regexp_extract({0}, {1}, 1), '')".format,
        'unicode_nfc': 'nfc_normalize({0})'.format,
        'lower': 'lower({0})'.format,
        'translate': 'translate({0}, {1}, {2})'.format,
    }) }}
{% endmacro %}
