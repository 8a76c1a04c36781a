-- Grades that came, went or changed between each source's last two versions, retracted or not.
with history as (
    select * from {{ ref('judgments__history') }}
),

newest as (
    select
        source,
        max(version) as version
    from {{ ref('judgments__versions') }}
    group by source
    having max(version) > 1
),

pairs as (
    select
        history.source,
        newest.version,
        history.query_id,
        history.context,
        history.query,
        history.doc_id,
        max(case when history.version < newest.version then history.grade end) as grade_before,
        max(case when history.version = newest.version then history.grade end) as grade_after,
        max(history.impressions) as impressions
    from history
    inner join newest on history.source = newest.source and history.version >= newest.version - 1
    group by 1, 2, 3, 4, 5, 6
)

select * from pairs
where grade_before is distinct from grade_after
order by
    coalesce(abs(grade_after - grade_before), 0) desc, impressions desc, source asc, query_id asc,
    doc_id asc
