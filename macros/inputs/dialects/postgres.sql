{#- Postgres 15 has no cast that may fail, so a pattern checks every text before it is cast. -#}
{% macro postgres__judgments_input_dialect() %}
    {{ return(dict(
        describe=('select attname, format_type(atttypid, null) from pg_attribute '
            ~ 'where attrelid = cast({1} as regclass) and attnum > 0 '
            ~ 'and not attisdropped order by attnum').format,
        raise='cast({0} as integer)'.format,

        matches='({0} ~ {1})'.format,
        plain_text='cast({0} as text) collate "default"'.format,
        binary_text="encode({0}, 'hex')".format,
        try_integer='case when {0} between -2e9 and 2e9 then cast({0} as integer) end'.format,

        to_utc="({0} at time zone 'UTC')".format,
        from_microseconds="(timestamp 'epoch' + {0} * interval '1 microsecond')".format,

        own_json='cast({0} as jsonb)'.format,
        to_json='to_jsonb({0})'.format,
        parse_json=(
            "case when {0} ~ '^\\s*([{{]\\s*(\".*)?[}}]|\\[\\s*([\"{{0-9n-].*)?\\])\\s*$' "
            ~ 'then cast({0} as jsonb) end').format,
        json_joint='","',
        json_path='{{"{0}"}}'.format,
        json_at='({0} #> {1})'.format,
        json_text=("case when jsonb_typeof({0}) = 'number' "
            ~ "then cast(trim_scale(cast({0} as numeric)) as text) else {0} #>> '{{}}' end").format,
        is_json_object="(jsonb_typeof({0}) in ('object', 'array'))".format,
        json_entries="case when jsonb_typeof({0}) = 'array' then {0} end".format,
        list_length='jsonb_array_length({0})'.format,
        entries_from=('entry, place from {0} left join lateral jsonb_array_elements({1}) '
            ~ 'with ordinality as exploded (entry, place) on true').format,
    )) }}
{% endmacro %}
