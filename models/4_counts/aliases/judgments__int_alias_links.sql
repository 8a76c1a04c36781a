{{ scratch(enabled=has_input('query_aliases')) }}
-- Each alias in each context where it holds, with the end of its chain, or the reason it has none.
with given as (
    select distinct
        context,
        query,
        same_as
    from {{ ref('judgments__stg_query_aliases') }}
    where fault is null
),

spellings as (
    select * from {{ ref('judgments__int_alias_spellings') }}
),

-- An alias for one context comes before one for all.
links as (
    select
        given.*,
        own.query_id as alias_id,
        other.query_id as next_id,
        own.is_blank or other.is_blank as is_blank,
        rank() over (partition by own.query_id order by (given.context is null)) = 1 as applies
    from given
    inner join spellings as own
        on given.query = own.spelling and coalesce(given.context, own.context) = own.context
    inner join spellings as other on given.same_as = other.spelling and own.context = other.context
),

targets as (
    select
        alias_id,
        min(next_id) as next_id,
        min(next_id) < max(next_id) as is_conflicting
    from links
    where applies and not is_blank and alias_id <> next_id
    group by alias_id
),

-- Of two spellings that name each other, one leads.
steps_1 as (
    select
        targets.alias_id,
        targets.next_id
    from targets
    left join targets as back
        on
            targets.alias_id = back.next_id and targets.next_id = back.alias_id
            and not back.is_conflicting
    where not targets.is_conflicting and (back.alias_id is null or targets.alias_id > back.alias_id)
),

{% for steps in [1, 2, 4] %}
steps_{{ 2 * steps }} as (
    select
        here.alias_id,
        coalesce(onward.next_id, here.next_id) as next_id
    from steps_{{ steps }} as here
    left join steps_{{ steps }} as onward on here.next_id = onward.alias_id
),
{% endfor %}

ends as (
    select
        steps_8.alias_id,
        steps_8.next_id as end_id,
        steps_1.alias_id is not null as is_endless
    from steps_8
    left join steps_1 on steps_8.next_id = steps_1.alias_id
)

select
    links.context,
    links.query,
    links.same_as,
    links.alias_id,
    case when not ends.is_endless then ends.end_id end as end_id,
    case
        when links.is_blank then 'missing_query'
        when targets.is_conflicting then 'conflicting_aliases'
        when ends.is_endless then 'endless_chain'
    end as fault
from links
left join targets using (alias_id)
left join ends using (alias_id)
where links.applies
