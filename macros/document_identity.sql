{#- An id without what tools add to it on the way to a log: the `.0` of a number that passed through
    a float, the capitals and braces of a UUID, and the tracking parameters of a URL. Two ids that
    differ in anything else, such as `007` and `7`, stay two documents. -#}
{% macro plain_id(id) %}
    {% set uuid = '^[{]?[0-9A-Fa-f]{8}(?:-?[0-9A-Fa-f]{4}){3}-?[0-9A-Fa-f]{12}[}]?$' %}
    {% set tracking = '[?&](?:utm_[a-z_]+|[a-z]*clid|_ga|_gl|mc_[ce]id|srsltid|[gw]braid)=[^&#]*' %}
    case
        when {{ id }} like '%?%'
            then {{ rewritten(id, [(tracking, ''), ('^([^?&]*)&', '$1?')]) }}
        when {{ id }} like '%.0%' and {{ matches(id, '^[0-9]+[.]0+$') }}
            then {{ rewritten(id, [('[.]0+$', '')]) }}
        when length({{ id }}) between 32 and 38 and {{ matches(id, uuid) }}
            then lower(replace(replace({{ id }}, '{', ''), '}', ''))
        else {{ id }}
    end
{%- endmacro %}


{% macro variants() %}
    {{ return(ref_or_empty('judgments__int_variants', has_input('documents'), text='doc_id parent_id')) }}
{% endmacro %}
