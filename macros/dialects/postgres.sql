{% macro postgres__judgments_dialect() %}
    {{ return({
        'text': 'text',
        'double': 'double precision',
        'hash60': "cast(cast('x' || substr(md5({0}), 1, 15) as bit(60)) as bigint)".format,
        'sha256': "encode(sha256(convert_to({0}, 'UTF8')), 'hex')".format,
        'bit_count': 'bit_count(cast({0} as bit(64)))'.format,
        'fast_hash': '(hashtextextended(cast(row({0}) as text), 0) & 9223372036854775807)'.format,
        'epoch_micros': 'cast(extract(epoch from {0}) * 1000000 as bigint)'.format,
        'json_string': 'cast(to_json(cast({0} as text)) as text)'.format,
        'byte_order': '({0} collate "C")'.format,
        'regexp_group': "nullif((regexp_match({0}, {1}))[1], '')".format,
        'unicode_nfc': 'normalize({0}, nfc)'.format,
        'lower': '(lower({0} collate "und-x-icu") collate "default")'.format,
    }) }}
{% endmacro %}
