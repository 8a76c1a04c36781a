{#- Whether a normalised query was erased. Its lower case is tried too, for `judgments__keep_case`. -#}
{% macro is_erased(query) -%}
    {%- set hashes = '(select text_hash from ' ~ ref('judgments__erasures') ~ ')' -%}
    (
        {{ dialect().hash60(query) }} in {{ hashes }}
        {%- if setting('keep_case') %}
        or {{ dialect().hash60(dialect().lower(query)) }} in {{ hashes }}
        {%- endif %}
    )
{%- endmacro %}


{% macro erased_text(query_id) -%}
    '[erased ' || {{ as_text(query_id) }} || ']'
{%- endmacro %}


{#- The text under which a query may be stored: its own, or a mark if it was erased. -#}
{% macro text_or_mark(query, query_id) -%}
    case when {{ is_erased(query) }} then {{ erased_text(query_id) }} else {{ query }} end
{%- endmacro %}


{#- A line that could not be read cannot be searched for a query that is known only by its hash. -#}
{% macro withheld_detail() -%}
    'Not kept, as it could hold an erased query. `judgments check` shows it.'
{%- endmacro %}
