{#- What each warehouse spells its own way when reading input; `dialect()` holds the rest. These are
    the spellings that two warehouses share, and each one's file has those in which it differs. -#}
{% macro input_dialect() %}
    {{ return(dict(dict(
        describe='describe select * from {0}'.format,
        quote='"',
        trim='btrim({0}, {1})'.format,
        is_surely_trimmed='false'.format,
        is_surely_filled="trim({0}) <> ''".format,
        bytes='octet_length({0})'.format,
        try_integer='try_cast({0} as integer)'.format,
        zoned_type='timestamp with time zone',
        zoned_time='cast({0} as timestamptz)'.format,
        utc_time='cast({0} as timestamp)'.format,
    ), **adapter.dispatch('judgments_input_dialect', 'click_judgments')())) }}
{% endmacro %}


{#- On any other warehouse, `dialect()` stops and says so. -#}
{% macro default__judgments_input_dialect() %}
    {{ return(dialect()) }}
{% endmacro %}
