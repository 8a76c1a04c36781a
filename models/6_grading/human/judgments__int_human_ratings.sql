{{ enabled_with('human_grades') }}
-- Each human grade given, with its query and document as the log knows them.
{% set loose_id = rewritten(
    "lower(replace(doc_id, '-', ''))", [('^.*/([^/])', '$1'), ('^0+', '')]) %}
with graded as (
    select
        query_id,
        doc_id,
        min(query) as query,
        {{ plain_id('doc_id') }} as plain_id,
        {{ loose_id }} as loose_id
    from {{ ref('judgments__int_human_queries') }}
    group by query_id, doc_id
),

shown as (
    select distinct
        query_id,
        doc_id
    from {{ ref('judgments__int_evidence') }}
    where query_id in (select graded.query_id from graded)
),

plainly as (
    select
        query_id,
        {{ plain_id('doc_id') }} as plain_id,
        min(doc_id) as doc_id
    from shown
    group by 1, 2
    having count(*) = 1
),

loosely as (
    select distinct
        query_id,
        {{ loose_id }} as loose_id
    from shown
),

other_contexts as (
    select distinct graded.query_id
    from graded
    inner join {{ ref('judgments__query_texts') }} as texts
        on graded.query = texts.query and graded.query_id <> texts.query_id
),

-- The id that the log showed it under, if that is certain. Otherwise `mismatch` is the likely
-- reason that the log does not have it.
matches as (
    select
        graded.query_id,
        graded.doc_id,
        coalesce(shown.doc_id, plainly.doc_id, graded.doc_id) as shown_id,
        case
            when shown.doc_id is not null or plainly.doc_id is not null then null
            when loosely.loose_id is not null then 'id_spelt_otherwise'
            when graded.query_id in (select asked.query_id from shown as asked)
                then 'document_not_shown'
            when other_contexts.query_id is not null then 'other_context'
            else 'query_not_in_log'
        end as mismatch
    from graded
    left join shown using (query_id, doc_id)
    left join plainly using (query_id, plain_id)
    left join loosely using (query_id, loose_id)
    left join other_contexts using (query_id)
)

select
    grades.anchor_set,
    -- Any other value only says where a grade came from.
    case when grades.source in ('clicks', 'citations') then grades.source else 'any' end
        as applies_to,
    grades.query_id,
    grades.context,
    grades.query,
    matches.shown_id as doc_id,
    matches.mismatch,
    grades.rater,
    grades.grade,
    -- Equal grades that name no rater may be several people's, so each of them counts.
    grades.rater is not null and row_number() over (
        partition by
            grades.anchor_set, grades.source, grades.query_id, matches.shown_id, grades.rater,
            grades.grade
        order by grades.query
    ) > 1 as is_duplicate
from {{ ref('judgments__int_human_queries') }} as grades
inner join matches using (query_id, doc_id)
