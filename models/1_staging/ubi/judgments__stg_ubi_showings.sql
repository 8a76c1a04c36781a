{{ enabled_with('ubi') }}
{{ scratch() }}
-- One row per result that a UBI search showed, in the columns of judgments__stg_impressions.
-- A result is shown once, whether a hit list names it, an impression event, or both. The list
-- gives its position, unless the events tell of another order: the page then re-ranked the hits.
{% set first_position = setting('first_position') | string %}

with records as (
    select * from {{ ref('judgments__stg_ubi_linked_records') }}
),

-- A query record has no session and an event no filters, so a search takes from both.
gathered as (
    select
        query_id,
        query,
        min(case when record_type in ('query', 'impression') then logged_at end) as shown_at,
        {% for column in [
            'client_id', 'session_id', 'application', 'context', 'segment', 'query_type', 'sort',
            'filters'
        ] %}
        coalesce(
            min(case when is_first_copy then {{ column }} end), min({{ column }})
        ) as {{ column }},
        {% endfor %}
        bool_or(record_type = 'impression') as has_impression_events,
        min(ordinal) as first_ordinal
    from records
    where fault is null
    group by query_id, query
),

-- Ordinals start at 0 in a search that has a 0, and in an application where half the searches do.
searches as (
    select
        *,
        case
            when
                first_ordinal = 0
                or sum(case first_ordinal when 0 then 1 when 1 then -1 end) over (
                    partition by application
                ) >= 0
                then 0
            else 1
        end as likely_base
    from gathered
),

hit_lists as (
    select * from records
    where is_first_copy and hit_ids is not null
),

hits as (
    select
        *,
        row_number() over (partition by query_id, query, id order by page_offset, place) as mention
    from ({{ hit_list_ids('hit_lists', 'query_id, query, page_offset, has_lucene_ids') }}) as ids
    where id is not null
),

listed as (
    select * from hits
    where mention = 1 and not has_lucene_ids
),

seen as (
    select * from records
    where record_type = 'impression'
),

paired as (
    select
        coalesce(seen.query_id, listed.query_id) as query_id,
        coalesce(seen.query, listed.query) as query,
        coalesce(seen.doc_id, listed.id) as doc_id,
        coalesce(listed.page_offset, seen.page_offset) as page_offset,
        seen.ordinal,
        listed.place,
        seen.logged_at,
        seen.record_type is not null as is_record,
        seen.fault,
        seen.detail
    from seen
    full outer join listed
        on
            seen.query_id = listed.query_id
            and seen.query = listed.query
            and case when seen.fault is null then seen.doc_id end = listed.id
),

filled as (
    select distinct
        query_id,
        query
    from paired
),

-- Some rows name no document: each of Lucene's numbers, and a search with no result to show,
-- which still ends the dwell before it.
showings as (
    select * from paired
    union all
    select
        searches.query_id,
        searches.query,
        null as doc_id,
        0 as page_offset,
        null as ordinal,
        null as place,
        null as logged_at,
        false as is_record,
        case
            when hits.query_id is null then 'no_results'
            when searches.has_impression_events then 'hit_list_ignored'
            else 'lucene_ids'
        end as fault,
        null as detail
    from searches
    left join filled using (query_id, query)
    left join hits
        on searches.query_id = hits.query_id and searches.query = hits.query and hits.has_lucene_ids
    where
        hits.query_id is not null
        or (
            filled.query_id is null and searches.shown_at is not null and searches.query is not null
        )
),

described as (
    select
        *,
        ordinal + 1 - {{ 'likely_base' if first_position == 'auto' else first_position }}
            as slot
    from showings
    left join searches using (query_id, query)
),

-- Some pages report the list that they are about to replace under the new search's id, or give
-- two results one ordinal. Events that contradict each other cannot overrule the hit list.
contested as (
    select
        *,
        slot is not null and min(doc_id) over at_slot <> max(doc_id) over at_slot as is_contested,
        count(place) over at_slot as hits_at_slot
    from described
    window at_slot as (partition by query_id, query, page_offset, slot)
),

compared as (
    select
        *,
        min(slot - place) over page < max(slot - place) over page
        and not bool_or(is_contested) over page as is_reranked
    from contested
    window page as (partition by query_id, query, page_offset)
),

placed as (
    select
        *,
        coalesce(case when is_reranked then slot end, place, slot) as position,
        case
            when fault is not null then fault
            when query is null then 'missing_query'
            when place is null and slot is null then 'missing_position'
            when place is null and hits_at_slot > 0 then 'not_in_hit_list'
        end as showing_fault
    from compared
)

select
    'ubi' as input,
    query_id as request_id,
    query,
    coalesce(context, 'all') as context,
    doc_id,
    cast(position - {{ 1 if first_position == '0' else 0 }} as integer) as position,
    page_offset,
    cast(null as integer) as original_position,
    {{ as_double('null') }} as display_probability,
    cast(null as boolean) as clicked,
    coalesce(shown_at, logged_at) as shown_at,
    session_id,
    client_id as user_id,
    segment,
    application,
    query_type,
    sort,
    filters,
    null as placement,
    null as experiment,
    null as ranker,
    null as team,
    is_record,
    showing_fault as fault,
    case
        when showing_fault is not null then coalesce(detail, 'impression of ' || doc_id)
    end as detail
from placed
