{{ config(enabled=has_input('human_grades')) }}
-- Each human grade given, with its query identified.
with grades as (
    select * from {{ ref('judgments__stg_human_grades') }}
    where fault is null
),

identified as (
    {{ with_query_id('grades', ref('judgments__query_texts')) }}
),

erasures as (
    select * from {{ ref('judgments__erasures') }}
)

select
    coalesce(anchor_set, 'default') as anchor_set,
    -- Any other value only says where a grade came from.
    case when source in ('clicks', 'citations') then source else 'any' end as applies_to,
    query_id,
    context,
    case
        when {{ dialect().hash60('normalised_query') }} in (select erasures.text_hash from erasures)
            then {{ erased_text('query_id') }}
        else normalised_query
    end as query,
    doc_id,
    rater,
    grade,
    -- Equal grades that name no rater may be several people's, so each of them counts.
    rater is not null and row_number() over (
        partition by anchor_set, source, query_id, doc_id, rater, grade order by normalised_query
    ) > 1 as is_duplicate
from identified
