{{ view(enabled=has_click_log() and has_input('retrievals')) }}
-- The documents that clicks favour and citations do not, or the reverse.
with candidates as (
    select
        *,
        -- Without a grade, a document is favoured if it would have had a 2.
        coalesce(
            grade >= 2,
            relevance > 0
            and relevance >= {{ setting('grade_cutoffs')[1] }}
            * max(relevance) over (partition by source, query_id)
        ) as is_favoured
    from {{ ref_in_view('judgments__candidates') }}
),

-- Where both sources have a grade, they must be two apart. Else one side must have nothing at all.
compared as (
    select
        cited.query_id,
        cited.context,
        cited.query,
        cited.doc_id,
        case
            when cited.grade - clicked.grade >= 2 then 'cited_not_clicked'
            when clicked.grade - cited.grade >= 2 then 'clicked_not_cited'
            when cited.grade is not null and clicked.grade is not null then null
            when cited.is_favoured and clicked.satisfied_clicks = 0 then 'cited_not_clicked'
            when clicked.is_favoured and cited.clicks = 0 then 'clicked_not_cited'
        end as disagreement,
        cited.grade is not null and clicked.grade is not null as is_supported,
        cited.impressions as answers,
        cited.clicks as citations,
        cited.grade as citation_grade,
        clicked.impressions,
        clicked.satisfied_clicks,
        clicked.grade as click_grade
    from candidates as cited
    inner join candidates as clicked using (query_id, doc_id)
    where cited.source = 'citations' and clicked.source = 'clicks'
)

select * from compared
where disagreement is not null
