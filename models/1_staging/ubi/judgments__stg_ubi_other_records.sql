{{ config(enabled=has_input('ubi')) }}
{{ scratch() }}
-- The UBI records that are no impression, click or event, so that the audit can count them.
with linked as (
    select * from {{ ref('judgments__stg_ubi_linked_records') }}
),

seen_searches as (
    select distinct
        query_id,
        query
    from linked
    where record_type = 'impression' and fault is null
)

select
    'ubi' as input,
    case
        when linked.fault is not null then linked.fault
        when not linked.is_first_copy then 'duplicate'
        when linked.hit_ids is null and seen_searches.query_id is null then 'no_results'
        when linked.has_lucene_ids and seen_searches.query_id is null then 'lucene_ids'
        when linked.has_lucene_ids then 'hit_list_ignored'
        else 'used'
    end as outcome,
    linked.logged_at,
    linked.fault is not null
    or (linked.is_first_copy and linked.has_lucene_ids and seen_searches.query_id is null)
        as is_fault,
    linked.query_id as request_id,
    case
        when linked.has_lucene_ids
            then 'The events do not name these hits. Set object_id_field in the UBI request.'
        else linked.detail
    end as detail
from linked
left join seen_searches
    on linked.query_id = seen_searches.query_id and linked.query = seen_searches.query
where linked.record_type = 'query'

union all

select
    'ubi' as input,
    coalesce(fault, 'bulk_action_line') as outcome,
    logged_at,
    coalesce(fault, 'empty_row') <> 'empty_row' as is_fault,
    query_id as request_id,
    detail
from {{ ref('judgments__stg_ubi_records') }}
where record_type = 'other'
