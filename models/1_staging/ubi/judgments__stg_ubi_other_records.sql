{{ enabled_with('ubi') }}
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
),

-- A search is unseen if no impression event tells what it showed.
queries as (
    select
        linked.*,
        seen_searches.query_id is null as is_unseen
    from linked
    left join seen_searches using (query_id, query)
    where linked.record_type = 'query'
)

select
    'ubi' as input,
    case
        when fault is not null then fault
        when not is_first_copy then 'duplicate'
        when hit_ids is null and is_unseen then 'no_results'
        when has_lucene_ids and is_unseen then 'lucene_ids'
        when has_lucene_ids then 'hit_list_ignored'
        else 'used'
    end as outcome,
    logged_at,
    fault is not null or (is_first_copy and has_lucene_ids and is_unseen) as is_fault,
    query_id as request_id,
    case
        when has_lucene_ids
            then 'The events do not name these hits. Set object_id_field in the UBI request.'
        else detail
    end as detail
from queries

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
