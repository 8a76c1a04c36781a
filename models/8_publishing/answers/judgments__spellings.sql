{{ view(enabled=has_input('query_aliases')) }}
-- Each alias beside the query under which its grades are published.
{% set texts = ref_in_view('judgments__query_texts') %}
select
    pools.context,
    own.query as spelling,
    aliases.query_id,
    pools.query,
    common.query_id is not null as is_common
from {{ ref_in_view('judgments__int_aliases') }} as aliases
inner join {{ texts }} as own on aliases.alias_id = own.query_id
inner join {{ texts }} as pools on aliases.query_id = pools.query_id
left join ({{ common_queries(texts, setting('min_users')) }}) as common
    on aliases.alias_id = common.query_id
