-- One JSON array per query, with its documents in the order that data.js reads them.
-- Figures that meet a threshold are rounded down, so that none seems to pass one that it missed.
with listed as (
    select source, query_id, place from named_queries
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
        end as human_grade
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
    select null as bounces, null as estimated_satisfied, null as uncalibrated_score
    where false
),

standing as (
    select source, query_id, doc_id, grade as standing_grade from judgments__current
),

documents as (
    select
        place,
        row_number() over (
            partition by place
            order by
                grade desc nulls last, score desc, impressions desc, doc_id
        ) as line,
        json_array(
            left(doc_id, $longest_text),
            coalesce(to_json(grade), to_json(withheld_reason)),
            human_grade,
            standing_grade,
            [
                impressions,
                satisfied_clicks,
                round(mean_position, 1),
                round(examinations, 1),
                if(
                    evidence > 0 and evidence < $min_evidence,
                    ceil(examinations * $min_evidence / evidence), null
                )
            ] || if(grade is null, [], [
                clicks,
                nullif(round(trusted_clicks, 1), 0),
                floor((share_of_best + 1e-9) * 100),
                round(coalesce(uncalibrated_score, score), 3),
                clicks - bounces,
                bounces,
                if(
                    abs(estimated_satisfied - clicks + bounces) >= 0.05,
                    round(estimated_satisfied, 1), null
                ),
                floor(score * 100) / 100
            ]),
            described(pairs.context, pairs.doc_id)
        ) as document
    from pairs
    inner join listed using (source, query_id)
    left join human_grades using (source, query_id, doc_id)
    left join standing using (source, query_id, doc_id)
)

select to_json(list(document order by line))
from documents
where line <= $most_documents
group by place
order by place
