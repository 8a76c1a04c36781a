{#- The one rule for which query text may leave the machine. -#}

{#- The queries that enough users are known to have asked. Whatever is made to be shared names only
    these. `texts` is judgments__query_texts, in which an erased query has only a mark for text. -#}
{% macro common_queries(texts, min_users) -%}
    select query_id, query from {{ texts }} where coalesce(users >= {{ min_users }}, is_kept)
{%- endmacro %}


{#- The same for a command or an operation, by the threshold that the last build recorded. -#}
{% macro last_common_queries(settings) %}
    {% set texts = stored('judgments__query_texts', bigint='query_id users', text='query',
        boolean='is_kept') %}
    {{ return(common_queries('(' ~ texts ~ ') as texts', settings.min_users | int)) }}
{% endmacro %}


{#- Of some queries from a user's own files, the texts that must stay. `given` has `query`, and a
    `query_id` by which the log may know it. A text may go if it is common in some context, or if
    the warehouse can show that no user ever typed it. An erased text never goes. -#}
{% macro private_texts(given, settings) -%}
{%- set sql = dialect() %}
with common as ({{ last_common_queries(settings) }}),

seen as ({{ stored('judgments__seen_texts', bigint='text_hash') }}),

-- A log may hold a query's SHA-256 in place of its text.
forms as (
    select query, query_id, {{ sql.lower('query') }} as form from {{ given }}
    union all
    select query, query_id, {{ sql.sha256('query') }} as form from {{ given }}
)

select query
from forms
group by query
having
    bool_or({{ sql.hash60('form') }} in (select text_hash from judgments__erasures))
    or not (
        bool_or(query_id in (select query_id from common) or query in (select query from common))
        or (
            (select count(*) > 0 and count(*) = count(text_hash) from seen)
            and not bool_or(
                {{ sql.hash60('form') }} in (select text_hash from seen)
                or query_id in (select query_id from judgments__query_texts)
            )
        )
    )
{%- endmacro %}
