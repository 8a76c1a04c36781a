{{ config(materialized='view') }}
-- A human grade is worth most where ours is in doubt and many users ask. A query that too few
-- users asked is left out, since its text would go to the raters.
with candidates as (
    select * from {{ for_view(ref('judgments__candidates')) }}
),

query_totals as (
    select * from {{ for_view(ref('judgments__int_query_totals')) }}
),

common as (
    {{ common_queries(for_view(ref('judgments__query_texts')), setting('min_users')) }}
),

all_human_labels as (
    {{ ref_or_empty('judgments__int_human_labels', has_input('human_grades'), text='source doc_id',
        bigint='query_id recency', integer='grade compared_grade', boolean='is_two_level') }}
),

human_labels as (
    {{ newest_human_labels('all_human_labels') }}
),

scaled as (
    select
        *,
        coalesce({{ ratio(
            'max(share_of_best) over same_query',
            'max(case when grade is not null then relevance end) over same_query'
        ) }}, 0) as to_share
    from candidates
    window same_query as (partition by source, query_id)
),

doubted as (
    select
        *,
        {{ grade_of('relevance_high * to_share') }} - {{ grade_of('relevance_low * to_share') }}
            as grades_in_interval,
        (grade = 0 and mean_position <= 3) or (grade = 3 and mean_position > 6)
            as contradicts_ranker
    from scaled
)

select
    doubted.source,
    doubted.query_id,
    doubted.context,
    doubted.query,
    doubted.doc_id,
    doubted.grade,
    human_labels.grade as human_grade,
    {{ as_text("case
        when doubted.grade is null then 'withheld'
        when doubted.contradicts_ranker then 'contradicts_ranker'
        when doubted.grades_in_interval > 0 then 'grade_uncertain'
    end") }} as reason,
    sqrt({{ as_double('query_totals.requests') }}) * case
        when doubted.grade is null then 2
        when doubted.contradicts_ranker then doubted.grades_in_interval + 1
        else doubted.grades_in_interval
    end as priority
from doubted
inner join query_totals using (source, query_id)
left join human_labels
    on
        doubted.source = human_labels.source
        and doubted.query_id = human_labels.query_id
        and doubted.doc_id = human_labels.doc_id
where doubted.query_id in (select common.query_id from common)
