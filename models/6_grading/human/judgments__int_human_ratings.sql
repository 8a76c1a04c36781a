{{ config(enabled=has_input('human_grades')) }}
-- Each human grade given, with its query and document as the log knows them.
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
inner join {{ ref('judgments__int_human_matches') }} as matches using (query_id, doc_id)
