{{ ledger('everything') }}
-- depends_on: {{ ref('judgments__seen_texts') }}
-- The one lasting table that holds query text. The text of a query that too few users asked
-- leaves with the window. `users` is the most that have been counted for it.
with logged_queries as (
    {% if has_click_log() %}
    select distinct
        query_id,
        context,
        query,
        query_type,
        false as is_answered
    from {{ ref('judgments__int_logged_requests') }}
    {% endif %}
    {{ union_of_sources() }}
    {% if has_input('retrievals') %}
    select
        query_id,
        context,
        normalised_query as query,
        query_type,
        true as is_answered
    from {{ ref('judgments__int_logged_answers') }}
    where is_in_window and normalised_query <> ''
    {% endif %}
    {% if has_input('query_aliases') %}
    union all
    select
        query_id,
        context,
        query,
        null as query_type,
        false as is_answered
    from {{ ref('judgments__int_alias_spellings') }}
    where query <> ''
    {% endif %}
),

query_totals as (
    select
        query_id,
        requests + no_result_requests > 0 as is_in_window,
        users_ever,
        searchers
    from {{ ref('judgments__int_query_totals') }}
    {% if has_input('query_aliases') %}
    -- An alias has no totals of its own. One that nobody asked is held while the aliases name it.
    union all
    select
        spellings.query_id,
        spellings.is_in_window or spellings.is_unasked as is_in_window,
        spellings.users as users_ever,
        spellings.users as searchers
    from {{ ref('judgments__int_alias_spellings') }} as spellings
    inner join {{ ref('judgments__int_aliases') }} as aliases
        on spellings.query_id = aliases.alias_id
    {% endif %}
),

kept_before as (
    {{ stored('judgments__query_texts', bigint='query_id users',
        text='context query query_type', boolean='is_kept is_erased') }}
),

known as (
    select
        *,
        false as is_answered
    from kept_before
    union all
    select
        query_id,
        0 as users,
        context,
        query,
        query_type,
        false as is_kept,
        {{ is_erased('query') }} as is_erased,
        is_answered
    from logged_queries
),

asked as (
    select
        query_id,
        bool_or(is_in_window) as is_in_window,
        max(users_ever) >= {{ setting('min_users') }} as is_common,
        max(greatest(users_ever, searchers)) as users
    from query_totals
    group by query_id
)

select
    known.query_id,
    min(known.context) as context,
    case
        when bool_or(known.is_erased) then {{ erased_text('known.query_id') }}
        else min(known.query)
    end as query,
    min(known.query_type) as query_type,
    bool_or(known.is_kept or coalesce(asked.is_common, false)) as is_kept,
    bool_or(known.is_erased) as is_erased,
    -- A text that was kept before its users were recorded had enough of them.
    cast(max(greatest(
        coalesce(known.users, case when known.is_kept then {{ setting('min_users') }} else 0 end),
        asked.users
    )) as bigint) as users
from known
left join asked using (query_id)
group by known.query_id
having bool_or(known.is_kept or known.is_answered or asked.is_common or asked.is_in_window)
