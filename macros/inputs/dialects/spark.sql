{#- JSON is held as VARIANT. A Spark timestamp reads in the session's zone, so an instant is
    shifted until it reads as UTC; in a UTC session that changes nothing. -#}
{% macro spark__judgments_input_dialect() %}
    {{ return(dict(
        quote='`',
        raise='raise_error({0})'.format,

        matches='({0} rlike {1})'.format,
        plain_text='cast({0} as string)'.format,
        binary_text='coalesce(try_validate_utf8(cast({0} as string)), lower(hex({0})))'.format,

        zoned_type='timestamp(_ltz)?',
        to_utc='to_utc_timestamp({0}, current_timezone())'.format,
        zoned_time='try_cast({0} as timestamp)'.format,
        utc_time='cast(try_cast({0} as timestamp_ntz) as timestamp)'.format,
        from_microseconds='to_utc_timestamp(timestamp_micros({0}), current_timezone())'.format,

        own_json='{0}'.format,
        to_json='try_parse_json(to_json({0}))'.format,
        parse_json='try_parse_json({0})'.format,
        json_joint='"]["',
        json_path='$["{0}"]'.format,
        json_at='try_variant_get({0}, {1})'.format,
        json_text='cast({0} as string)'.format,
        is_json_object="(schema_of_variant({0}) rlike '^(OBJECT|ARRAY)')".format,
        json_entries='try_cast({0} as array<variant>)'.format,
        list_length='array_size({0})'.format,
        entries_from=('entry, place_index + 1 as place from {0} '
            ~ 'lateral view outer posexplode({1}) exploded as place_index, entry').format,
    )) }}
{% endmacro %}
