-- Documents graded 2 or 3 that the ranker shows below worse ones: what to move up first.
with labels as (
    select * from {{ ref('judgments__current') }}
)

select
    buried.source,
    buried.context,
    buried.query,
    buried.doc_id,
    buried.grade,
    buried.mean_position,
    buried.impressions,
    count(*) as worse_above
from labels as buried
inner join labels as above
    on
        buried.source = above.source
        and buried.query_id = above.query_id
        and buried.grade > above.grade
        and buried.mean_position > above.mean_position
where buried.grade >= 2
group by 1, 2, 3, 4, 5, 6, 7
order by
    count(*) * buried.impressions desc, buried.source asc, buried.context asc, buried.query asc,
    buried.doc_id asc
