{{ view() }}
-- Each pair that raters could be given, with its priority.
-- A human grade is worth most where ours is in doubt and many users ask. A query that too few
-- users asked is left out, since its text would go to the raters.
-- `to_share` turns a relevance into a share of the best, so that its interval can be graded.
with scaled as (
    select
        *,
        coalesce(
            max(share_of_best) over same_query
            / nullif(max(case when grade is not null then relevance end) over same_query, 0), 0
        ) as to_share
    from {{ ref_in_view('judgments__candidates') }}
    where
        query_id in (
            select common.query_id
            from ({{ common_queries(
                ref_in_view('judgments__query_texts'), setting('min_users')) }}) as common
        )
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
    source,
    query_id,
    doubted.context,
    doubted.query,
    doc_id,
    doubted.grade,
    human_labels.grade as human_grade,
    case
        when doubted.grade is null then 'withheld'
        when doubted.contradicts_ranker then 'contradicts_ranker'
        when doubted.grades_in_interval > 0 then 'grade_uncertain'
    end as reason,
    sqrt({{ as_double('query_totals.requests') }}) * case
        when doubted.grade is null then 2
        when doubted.contradicts_ranker then doubted.grades_in_interval + 1
        else doubted.grades_in_interval
    end as priority
from doubted
inner join {{ ref_in_view('judgments__int_query_totals') }} as query_totals
    using (source, query_id)
left join ({{ newest_human_labels(human_labels()) }}) as human_labels
    using (source, query_id, doc_id)
