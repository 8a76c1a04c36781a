"""The results whose human grade would do most to settle a comparison of rankers."""

from click_judgments.evaluation.request import Labels
from click_judgments.exports.search_tools import NOT_TEXT
from click_judgments.rendering.sql_models import Models
from click_judgments.review.files import refuse_mixed_contexts
from click_judgments.warehouse import Row

# A result matters by its weight in the difference, times how far its label may be off.
DECISIVE = """
    with results as (
        select
            query_id,
            doc_id,
            any_value(origin) as origin,
            max(abs(weight)) * case
                when any_value(origin) is null then 1.5
                when any_value(origin) = 'model' then 0.5
                else (max(gain) - min(gain)) / 2
            end as priority
        from {{ ref('judgments__int_compared_results') }}
        where origin is distinct from 'human'
        group by query_id, doc_id
    ),

    queries as (
        select query_id, any_value(source) as source, min(context) as context, min(query) as query
        from judgments__int_gate_labels
        group by query_id
    )

    select
        source, context, query, query_id, [query_id] as ids, doc_id,
        'chosen' as part, null as human_grade,
        case
            when origin is null then 'unjudged'
            when origin = 'model' then 'model_labelled'
            else 'depends_on_curve'
        end as reason
    from results
    inner join queries using (query_id)
    where
        priority > 0 and context = coalesce($context, context)
        and not regexp_full_match(query, $not_text)
    order by round(priority, 9) desc, query_id, doc_id
"""


def choose(models: Models, labels: Labels, size: int, context: str | None) -> list[Row]:
    pairs = models.rows(DECISIVE, {"context": context, "not_text": NOT_TEXT.pattern})
    private = labels.private_texts(pairs)
    pairs = [pair for pair in pairs if pair["query"] not in private][:size]
    refuse_mixed_contexts(sorted({pair["context"] for pair in pairs}))
    return pairs
