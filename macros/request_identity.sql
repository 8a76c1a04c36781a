{#- A request is one id, for one query, on one day: an id that is used again makes another.
    The key only joins rows within a run, so each warehouse uses its own quickest hash. -#}
{% macro request_key(rows=none) -%}
    {%- set of = rows ~ '.' if rows else '' -%}
    {{ fast_hash('{0}request_id, {0}query, {0}context, '.format(of) ~ day_of(of ~ 'shown_at')) }}
{%- endmacro %}


{#- Null for an id such as `anonymous`, which stands for nobody in particular. -#}
{% macro real_id(column) -%}
    case when {{ is_one_of('lower(' ~ column ~ ')', lowered('placeholder_ids')) }}
        then null else {{ column }} end
{%- endmacro %}


{#- Where a row stands in the whole list, counted from 1. The caller joins `requests`. -#}
{% macro list_position(column, rows) -%}
    {{ rows }}.{{ column }} + requests.position_shift
    + case when requests.counts_per_page then {{ rows }}.page_offset else 0 end
{%- endmacro %}


{#- Without a session, the request is the session. -#}
{% macro session_key(session_id, request_id) -%}
    case when {{ session_id }} is null then -1 - {{ fast_hash(request_id) }}
        else {{ fast_hash(session_id) }} end
{%- endmacro %}
