{{ config(materialized='ephemeral') }}
-- Each source's pairs with their human grade, in the newest set that has one, else the source's
-- own. A set of only 0 and 1 means relevant or not, so its 1 stands beside other grades as a 3.
with published as (
    select * from {{ ref('judgments__int_published_grades') }}
),

human_labels as (
    {{ ref_or_empty('judgments__int_human_labels', has_input('human_grades'),
        text='source anchor_set context query doc_id', bigint='query_id recency',
        integer='grade compared_grade', double='fractional_grade',
        boolean='is_two_level is_gating') }}
),

sources as (
    {{ one_row_each('source', given_sources()) }}
    union
    select source from published
),

admitted as (
    select human_labels.*
    from human_labels
    where
        (
            human_labels.is_gating or human_labels.anchor_set like '%-chosen'
            or {{ (not setting('anchor_set')) | lower }}
        )
        and (
            human_labels.source in (select sources.source from sources)
            or (human_labels.source = 'clicks' and (select count(*) from sources) = 0)
        )
),

scaled as (
    select
        *,
        case
            when anchor_set like '%-chosen' or fractional_grade <> grade then grade
            when is_two_level and compared_grade = 1 and grade = 1 then 3
            else grade
        end as scaled_grade
    from ({{ newest_human_labels('admitted') }}) as newest
),

human as (
    select
        *,
        case when fractional_grade <> grade then fractional_grade else scaled_grade end as gain
    from scaled
)

select
    coalesce(human.source, published.source) as source,
    coalesce(human.query_id, published.query_id) as query_id,
    coalesce(published.context, human.context) as context,
    coalesce(published.query, human.query) as query,
    coalesce(human.doc_id, published.doc_id) as doc_id,
    case when human.source is null then published.source else 'human' end as origin,
    coalesce(human.anchor_set like '%-chosen', false) as is_chosen,
    coalesce(human.scaled_grade, published.grade) as grade,
    coalesce(human.gain, published.grade) as gain,
    coalesce(human.gain, published.grade_if_flatter) as gain_if_flatter,
    coalesce(human.gain, published.grade_if_steeper) as gain_if_steeper
from published
full outer join human
    on
        published.source = human.source and published.query_id = human.query_id
        and published.doc_id = human.doc_id
-- No ranker can return a replaced result, whoever graded it.
where published.absence is distinct from 'replaced'
