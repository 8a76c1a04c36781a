{{ config(materialized='ephemeral', enabled=has_input('ubi')) }}

-- Without `object_id_field`, the UBI plugin logs Lucene's internal document numbers as the hits.
-- They look like any numeric ids, so the test is whether the events of the same searches name them.

with records as (
    select * from {{ ref('judgments__stg_ubi_records') }}
    where fault is null
),

variants as (
    {{ variants() }}
),

lists as (
    select
        coalesce(application, '') as application,
        {{ day_of('logged_at') }} as day,
        query_id,
        hit_ids,
        hits
    from records
    where may_be_lucene_ids
),

-- A variant stands for its parent, on both sides.
listed as (
    select distinct
        ids.query_id,
        coalesce(variants.parent_id, ids.id) as product_id
    from ({{ json_list_ids('lists', ['query_id'], 'hit_ids') }}) as ids
    left join variants on ids.id = variants.doc_id
),

-- An impression below the end of a list says nothing about it.
named as (
    select distinct
        lists.application,
        lists.day,
        lists.query_id,
        coalesce(variants.parent_id, {{ plain_id('records.doc_id') }}) as product_id
    from lists
    inner join records on lists.query_id = records.query_id
    left join variants on records.doc_id = variants.doc_id
    where
        records.record_type in ('impression', 'click')
        and coalesce(records.ordinal, 0) <= lists.hits
),

votes as (
    select
        named.application,
        named.day,
        case when listed.query_id is null then 1 else -1 end as vote
    from named
    left join listed on named.query_id = listed.query_id and named.product_id = listed.product_id
    union all
    select
        coalesce(application, '') as application,
        {{ day_of('logged_at') }} as day,
        0 as vote
    from records
    where record_type = 'query'
),

-- Each day stands alone, since a site may mend its logging. A quiet day follows the whole log.
days as (
    select
        application,
        day,
        case
            when sum(abs(vote)) >= 5 then sum(vote)
            else sum(sum(vote)) over (partition by application)
        end as lead_of_unlisted
    from votes
    group by application, day
)

select
    application,
    day,
    lead_of_unlisted > 0 as has_lucene_ids
from days
