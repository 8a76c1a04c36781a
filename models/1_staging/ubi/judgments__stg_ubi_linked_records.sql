{{ enabled_with('ubi') }}
{{ scratch() }}
-- One row per UBI query or event, with the text and the page of the search that it belongs to.
-- One query id may serve several searches, and an event's own text may be absent or stale. So an
-- event keeps its text if a query record confirms it, and else takes that of the latest search.

with logged as (
    select
        *,
        record_type = 'query' and fault is null as is_search,
        coalesce(application, '') as app,
        {{ day_of('logged_at') }} as day
    from {{ ref('judgments__stg_ubi_records') }}
    where record_type <> 'other'
),

variants as (
    {{ variants() }}
),

-- Without `object_id_field`, the UBI plugin logs Lucene's internal document numbers as the hits.
-- They look like any numeric ids, so the test is whether the events of the same searches name them.
lists as (
    select * from logged
    where may_be_lucene_ids
),

-- A variant stands for its parent, on both sides.
listed as (
    select distinct
        ids.query_id,
        coalesce(variants.parent_id, ids.id) as product_id
    from ({{ hit_list_ids('lists', 'query_id') }}) as ids
    left join variants on ids.id = variants.doc_id
),

-- An impression below the end of a list says nothing about it.
named as (
    select distinct
        lists.app,
        lists.day,
        lists.query_id,
        coalesce(variants.parent_id, {{ plain_id('logged.doc_id') }}) as product_id
    from lists
    inner join logged using (query_id)
    left join variants on logged.doc_id = variants.doc_id
    where
        logged.fault is null
        and logged.record_type in ('impression', 'click')
        and coalesce(logged.ordinal, 0) <= lists.hits
),

-- A vote of 0 gives each day with such lists a row.
votes as (
    select
        app,
        day,
        case when listed.query_id is null then 1 else -1 end as vote
    from named
    left join listed using (query_id, product_id)
    union all
    select
        app,
        day,
        0 as vote
    from lists
),

-- Each day stands alone, since a site may mend its logging. A quiet day follows the whole log.
days as (
    select
        app,
        day,
        case
            when sum(abs(vote)) >= 5 then sum(vote)
            else sum(sum(vote)) over (partition by app)
        end as lead_of_unlisted
    from votes
    group by app, day
),

-- A page number says neither where the numbering starts nor how long a page is. The application's
-- other searches tell both.
queries as (
    select
        app,
        user_query,
        page_number,
        count(*) as searches,
        max(nullif(hits, 0)) as hits
    from logged
    where is_search
    group by 1, 2, 3
),

-- The first page is asked for more often than the second.
numbered as (
    select
        *,
        case
            when
                sum(case page_number when 0 then searches when 1 then -searches end) over (
                    partition by app
                ) >= 0
                then 0
            else 1
        end as first_page
    from queries
),

-- A page that has another after it is full. Ten is the engine's own default.
pages as (
    select
        *,
        greatest(page_number - first_page, 0) as pages_before,
        coalesce(
            max(case when coalesce(page_number, 0) <= first_page then hits end) over (
                partition by app, user_query
            ),
            max(hits) over (partition by app),
            10
        ) as likely_size
    from numbered
),

-- own_offset counts the results before the page, going by this record alone.
records as (
    select
        logged.*,
        case when logged.is_search then logged.user_query end as searched_text,
        logged.may_be_lucene_ids and days.lead_of_unlisted > 0 as has_lucene_ids,
        cast(coalesce(
            logged.page_offset,
            pages.pages_before * coalesce(logged.page_size, pages.likely_size),
            0
        ) as integer) as own_offset
    from logged
    left join days using (app, day)
    left join pages using (app, user_query, page_number)
),

timeline as (
    select
        *,
        count(searched_text) over (
            partition by query_id
            order by logged_at nulls first, searched_text nulls last
            rows between unbounded preceding and current row
        ) as searches_so_far,
        max(searched_text) over (partition by query_id, user_query) as confirmed_text
    from records
),

linked as (
    select
        *,
        coalesce(
            confirmed_text,
            max(searched_text) over same_search,
            user_query,
            max(user_query) over (partition by query_id)
        ) as query,
        -- A hit list tells which page a result was on. Without one, the latest query record does.
        max(
            case when is_search and (hit_ids is null or has_lucene_ids) then own_offset end
        ) over same_search as listless_offset
    from timeline
    window same_search as (partition by query_id, greatest(searches_so_far, 1))
)

select
    record_type,
    query_id,
    query,
    logged_at,
    client_id,
    session_id,
    application,
    doc_id,
    ordinal,
    hit_ids,
    has_lucene_ids,
    coalesce(nullif(own_offset, 0), listless_offset, 0) as page_offset,
    context,
    segment,
    query_type,
    sort,
    filters,
    -- Of the records of one page of one search, the first with hits stands for it.
    is_search and row_number() over (
        partition by query_id, searched_text, own_offset
        order by hit_ids is null, logged_at nulls last, hit_ids
    ) = 1 as is_first_copy,
    fault,
    detail
from linked
