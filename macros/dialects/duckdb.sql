{% macro duckdb__judgments_dialect() %}
    {{ return({
        'text': 'varchar',
        'runs_python': true,
        'hash60': "cast('0x' || substr(md5({0}), 1, 15) as bigint)".format,
        'sha256': 'sha256({0})'.format,
        'fast_hash': 'cast(hash({0}) >> 1 as bigint)'.format,
        'epoch_micros': 'epoch_us({0})'.format,
        'json_string': 'cast(to_json({0}) as varchar)'.format,
        'unicode_nfc': 'nfc_normalize({0})'.format,
    }) }}
{% endmacro %}
