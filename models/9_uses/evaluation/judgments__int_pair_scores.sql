{{ config(materialized='ephemeral', enabled=has_input('runs')) }}

-- A document that a run does not return ranks below all that it does. Two such documents tie.
with pairs as (
    select * from {{ ref('judgments__int_held_out_pairs') }}
),

rankings as (
    select * from {{ ref('judgments__int_rankings') }}
),

lists as (
    select distinct
        run_id,
        query_id
    from rankings
),

outcomes as (
    select
        lists.run_id,
        pairs.labels,
        pairs.query_id,
        pairs.weight,
        case when coalesce(preferred.position, other.position) is null then 0 else 1 end as ranked,
        case
            when preferred.position < coalesce(other.position, preferred.position + 1) then 1
            when other.position is null then 0.5
            else 0
        end as credit
    from pairs
    inner join lists on pairs.query_id = lists.query_id
    left join rankings as preferred
        on
            lists.run_id = preferred.run_id
            and pairs.query_id = preferred.query_id
            and pairs.preferred_doc_id = preferred.doc_id
    left join rankings as other
        on
            lists.run_id = other.run_id
            and pairs.query_id = other.query_id
            and pairs.other_doc_id = other.doc_id
)

select
    run_id,
    labels,
    query_id,
    {{ ratio(exact_sum('weight * credit'), exact_sum('weight')) }} as accuracy,
    {{ ratio(exact_sum('weight * ranked'), exact_sum('weight')) }} as ranked_share
from outcomes
group by run_id, labels, query_id
