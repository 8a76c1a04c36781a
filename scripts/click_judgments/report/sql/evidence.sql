-- One JSON array per query, with its documents in the order that data.js reads them.
-- Figures that meet a threshold are rounded down, so that none seems to pass one that it missed.
with listed as (
    select * from named_queries
    where place > $after and place <= $until
),

-- Format 1 did not record the scale.
human_grades as (
    select
        source,
        query_id,
        doc_id,
        case
            when is_two_level then to_json(if(compared_grade = 1, 'relevant', 'not relevant'))
            else to_json(grade)
        end as grade
    from (
        from judgments__int_human_labels
        union all by name
        select null::boolean as is_two_level, null::integer as compared_grade where false
    )
    where is_gating
),

-- A table that format 1 built lacks these columns until the next build.
pairs as (
    from judgments__candidates
    union all by name
    select
        null as known_clicks, null as bounces, null as estimated_satisfied, null as sole_clicks,
        null as uncalibrated_score
    where false
),

documents as (
    select
        listed.place,
        row_number() over (
            partition by listed.place
            order by
                pair.grade desc nulls last, pair.score desc, pair.impressions desc, doc_id
        ) as line,
        json_array(
            left(doc_id, $longest_text),
            coalesce(to_json(pair.grade), to_json(pair.withheld_reason)),
            human_grades.grade,
            standing.grade,
            [
                pair.impressions,
                pair.satisfied_clicks,
                round(pair.mean_position, 1),
                round(pair.examinations, 1),
                if(
                    pair.evidence > 0 and pair.evidence < $min_evidence,
                    ceil(pair.examinations * $min_evidence / pair.evidence), null
                )
            ] || if(pair.grade is null, [], [
                pair.clicks,
                nullif(round(pair.trusted_clicks, 1), 0),
                floor((pair.share_of_best + 1e-9) * 100),
                round(coalesce(pair.uncalibrated_score, pair.score), 3),
                round(pair.known_clicks),
                pair.bounces,
                round(pair.estimated_satisfied, 1),
                round(pair.sole_clicks),
                pair.successes,
                floor(pair.score * 100) / 100
            ]),
            described(listed.context, pair.doc_id)
        ) as document
    from pairs as pair
    inner join listed using (source, query_id)
    left join human_grades using (source, query_id, doc_id)
    left join judgments__current as standing using (source, query_id, doc_id)
)

select to_json(list(document order by line))
from documents
where line <= $most_documents
group by place
order by place
