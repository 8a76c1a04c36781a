{% macro spark__judgments_dialect() %}
    {{ return({
        'text': 'string',
        'days_between': 'datediff({1}, {0})'.format,
        'hash60': 'cast(conv(substr(md5({0}), 1, 15), 16, 10) as bigint)'.format,
        'sha256': 'sha2({0}, 256)'.format,
        'fast_hash': 'shiftrightunsigned(xxhash64({0}), 1)'.format,
        'epoch_micros': 'unix_micros({0})'.format,
        'join_sorted': "listagg({0}, ', ') within group (order by {1})".format,
        'json_string': "regexp_replace(to_json(array({0})), '^.|.$', '')".format,
        'first_group': '$1',
        'regexp_replace': 'regexp_replace({0}, {1}, {2})'.format,
        'unicode_nfc': "try_reflect('com.ibm.icu.text.Normalizer', 'compose', {0}, false)".format,
        'list_tables': 'show tables in {2}'.format,
    }) }}
{% endmacro %}
