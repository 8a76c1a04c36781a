{{ view(enabled=has_input('human_grades') or has_input('model_scores')) }}
-- The labels that owe nothing to a model, and so can test and calibrate one: for each source, query
-- and document, the newest human grade, else the source's own. As a view, it follows a retraction.
with published as (
    {{ published_grades() }}
),

sources as (
    {{ one_row_each('source', given_sources()) }}
    union
    select source from published
),

-- Naming an anchor set shuts out the others, except for the pairs that the review queue chose.
-- With no log at all, the human grades are filed under clicks.
admitted as (
    select
        *,
        anchor_set like '%-chosen' as is_chosen,
        nullif(fractional_grade, grade) as fraction
    from {{ human_labels() }} as human_labels
    where
        (is_gating or anchor_set like '%-chosen' or {{ not setting('anchor_set') }})
        and (
            source in (select sources.source from sources)
            or (source = 'clicks' and (select count(*) from sources) = 0)
        )
),

-- In a set that has only the grades 0 and 1, a 1 means relevant, so on our scale it is a 3.
human as (
    select
        *,
        case
            when grade = 1 and scaled_grade = 3 and not is_chosen and fraction is null then 3
            else grade
        end as own_grade
    from ({{ newest_human_labels('admitted') }}) as newest
)

select
    source,
    query_id,
    doc_id,
    human.is_chosen,
    coalesce(published.context, human.context) as context,
    coalesce(published.query, human.query) as query,
    case when human.grade is null then source else 'human' end as origin,
    {% for gain in ['gain', 'gain_if_flatter', 'gain_if_steeper'] %}
    coalesce(human.fraction, human.own_grade, published.{{ gain }}) as {{ gain }},
    {% endfor %}
    coalesce(human.own_grade, published.grade) as grade
from published
full outer join human using (source, query_id, doc_id)
-- No ranker can return a replaced result, whoever graded it.
where published.absence is distinct from 'replaced'
