{#- How a warehouse spells what reading input needs; `dialect()` holds the rest. These are the
    spellings that two of the three share, and each warehouse's file has its others. -#}
{% macro input_dialect() %}
    {{ return(dict({
        'quote': '"',
        'trim': 'btrim({0}, {1})'.format,
        'is_surely_trimmed': 'false'.format,
        'is_surely_filled': "trim({0}) <> ''".format,
        'unless_blank': "case when trim({0}) <> '' then {0} end".format,
        'bytes': 'octet_length({0})'.format,
        'try_integer': 'try_cast({0} as integer)'.format,
        'zoned_type': 'timestamp with time zone',
        'utc_time': 'cast({0} as timestamp)'.format,
        'json_step': '"{0}"'.format,
        'group_mark': '\\',
    }, **adapter.dispatch('judgments_input_dialect', 'click_judgments')())) }}
{% endmacro %}


{#- Stops with the message for a warehouse that is not supported. -#}
{% macro default__judgments_input_dialect() %}
    {{ return(dialect()) }}
{% endmacro %}
