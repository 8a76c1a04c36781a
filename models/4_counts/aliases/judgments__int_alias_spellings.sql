{{ scratch(enabled=has_input('query_aliases')) }}
-- Each spelling that the aliases name, in each context, with the users who asked it as it is spelt.
with given as (
    select * from {{ ref('judgments__stg_query_aliases') }}
    where fault is null
),

known as (
    {{ stored('judgments__query_texts', bigint='query_id', text='context') }}
    {% for source in given_sources() %}
    union
    select
        query_id,
        context
    from {{ ref('judgments__int_logged_' ~ ('requests' if source == 'clicks' else 'answers')) }}
    {% endfor %}
),

contexts as (
    select context from known
    union
    select coalesce(context, 'all') from given
),

texts as (
    select query from given
    union
    select same_as from given
),

spellings as (
    select
        contexts.context,
        texts.query
    from contexts
    cross join texts
),

identified as (
    {{ with_own_id('spellings', '(select distinct query_id from known) as ids') }}
),

by_source as (
    select
        cast(null as bigint) as query_id,
        0 as users,
        false as is_in_window
    {% if has_click_log() %}
    union all
    select
        queries.query_id,
        greatest({{ users_over_days() }}, {{ searchers_over_days() }}) as users,
        bool_or(days.is_in_window) as is_in_window
    from {{ ref('judgments__daily_queries') }} as queries
    left join {{ ref('judgments__days') }} as days using (day)
    where queries.query_id in (select identified.own_id from identified)
    group by queries.query_id
    {% endif %}
    {% if has_input('retrievals') %}
    union all
    select
        query_id,
        count(distinct case when outcome = 'used' then user_hash end) as users,
        bool_or(is_in_window) as is_in_window
    from {{ ref('judgments__int_answers') }}
    group by query_id
    {% endif %}
),

asked as (
    select
        query_id,
        max(users) as users,
        bool_or(is_in_window) as is_in_window
    from by_source
    group by query_id
)

select
    identified.context,
    identified.query as spelling,
    identified.own_id as query_id,
    -- In a log of hashes, the hash is the query's text.
    case identified.own_id
        when identified.id_1 then identified.own_text
        when identified.id_2 then {{ dialect().sha256('identified.query') }}
        else {{ dialect().sha256('identified.own_text') }}
    end as query,
    identified.own_text = '' as is_blank,
    -- Text that nobody asked in this context gives nothing away, unless it is rare in another.
    asked.query_id is null and coalesce(
        max(asked.users) over (partition by identified.own_text) >= {{ setting('min_users') }}, true
    ) as is_unasked,
    coalesce(asked.users, 0) as users,
    coalesce(asked.is_in_window, false) as is_in_window
from identified
left join asked on identified.own_id = asked.query_id
