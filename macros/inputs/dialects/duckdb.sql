{#- A request's rows repeat its values. DuckDB runs `regexp_extract` and `try_cast` once for each
    distinct value, and `regexp_matches` and `cast` for every row. No pattern matches empty text. -#}
{% macro duckdb__judgments_input_dialect() %}
    {{ return(dict(
        reads_files=true,
        raise='error({0})'.format,

        matches="(regexp_extract({0}, {1}) <> '')".format,
        trim='trim({0}, {1} || chr(0))'.format,
        is_surely_trimmed=
            "{0} >= '!' and {0} < '~' and array_extract({0}, -1) between '!' and '~'".format,
        is_surely_filled="{0} >= '!'".format,
        plain_text='decode(encode({0}))'.format,
        bytes='strlen({0})'.format,
        binary_text='coalesce(try(decode({0})), lower(hex({0})))'.format,

        utc_time='try_cast({0} as timestamp)'.format,
        to_utc='make_timestamp(epoch_us({0}))'.format,
        from_microseconds='make_timestamp({0})'.format,

        own_json='cast({0} as json)'.format,
        to_json='to_json({0})'.format,
        parse_json='try_cast({0} as json)'.format,
        json_joint='"."',
        json_path='$."{0}"'.format,
        json_at='json_extract({0}, {1})'.format,
        json_text=("case when suffix({0}, '.0') then left({0}, -2) "
            ~ "else json_extract_string({0}, '$') end").format,
        is_json_object="(json_type({0}) in ('OBJECT', 'ARRAY'))".format,
        json_entries=
            "case when json_type({0}) = 'ARRAY' then json_extract({0}, '$[*]') end".format,
        list_length='len({0})'.format,
        entries_from=('unnest(coalesce({1}, [null])) as entry, '
            ~ 'generate_subscripts(coalesce({1}, [null]), 1) as place from {0}').format,
    )) }}
{% endmacro %}
