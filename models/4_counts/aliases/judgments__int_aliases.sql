{{ enabled_with('query_aliases') }}
-- Each spelling whose evidence counts for another query. A pool is published under one text, which
-- must not be one that too few users asked: then its commonest spelling leads, and if that is rare
-- too, nothing is pooled.
with spellings as (
    select
        query_id,
        min(query) as query,
        max(users) as users,
        bool_and(is_unasked) as is_unasked
    from {{ ref('judgments__int_alias_spellings') }}
    group by query_id
),

links as (
    select * from {{ ref('judgments__int_alias_links') }}
    where end_id is not null
),

members as (
    select
        end_id,
        alias_id as query_id,
        false as is_end
    from links
    union
    select
        end_id,
        end_id as query_id,
        true as is_end
    from links
),

leaders as (
    select
        members.end_id,
        spellings.query_id,
        spellings.query,
        row_number() over (
            partition by members.end_id
            order by members.is_end desc, spellings.users desc, query_id asc
        ) as choice
    from members
    inner join spellings using (query_id)
    where spellings.users >= {{ setting('min_users') }} or (members.is_end and spellings.is_unasked)
)

select
    members.query_id as alias_id,
    leaders.query_id,
    {{ text_or_mark('leaders.query', 'leaders.query_id') }} as query
from members
inner join leaders on members.end_id = leaders.end_id and leaders.choice = 1
where members.query_id <> leaders.query_id
