{{ enabled_with('retrievals') }}
-- A citation credits the parent, and siblings are one unit at the best of their places.
select
    answer_key,
    query_id,
    doc_id,
    outcome,
    min(position) as position,
    min(original_position) as original_position,
    bool_or(is_cited) as is_cited,
    count(*) as chunks,
    {{ count_where('is_cited') }} as cited_chunks
from {{ ref('judgments__int_answer_chunks') }}
where not is_fault and outcome not in ('duplicate', 'outside_window', 'dated_ahead')
group by answer_key, query_id, doc_id, outcome
