{{ config(materialized='ephemeral', enabled=has_input('query_aliases')) }}
-- What became of each alias read. One for all contexts is used if it pools anything in one of them.
with pools as (
    select alias_id as query_id from {{ ref('judgments__int_aliases') }}
    union
    select query_id from {{ ref('judgments__int_aliases') }}
),

outcomes as (
    select
        links.query,
        links.same_as,
        coalesce(links.context, 'all') as context,
        min(links.fault) as fault,
        count(links.end_id) > 0 and count(pools.query_id) = 0 as is_rare
    from {{ ref('judgments__int_alias_links') }} as links
    left join pools on links.alias_id = pools.query_id
    group by 1, 2, 3
)

select
    given.input,
    coalesce(given.fault, outcomes.fault) is not null as is_fault,
    coalesce(
        given.fault, outcomes.fault, case when outcomes.is_rare then 'too_few_users' else 'used' end
    ) as outcome,
    coalesce(
        given.detail,
        case when outcomes.fault is not null then given.query || ', same as ' || given.same_as end
    ) as detail
from {{ ref('judgments__stg_query_aliases') }} as given
left join outcomes
    on
        given.query = outcomes.query and given.same_as = outcomes.same_as
        and coalesce(given.context, 'all') = outcomes.context
