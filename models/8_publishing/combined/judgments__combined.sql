{{ view() }}
-- One label for each source, query and document: the human grade, else the source's own grade,
-- else the gain that a model's score is worth. A gain is a grade that may have a fraction.
with trusted as (
    {% if has_input('human_grades') or has_input('model_scores') %}
    select * from {{ ref_in_view('judgments__int_trusted_labels') }}
    {% else %}
    select * from ({{ published_grades() }}) as published
    where absence is distinct from 'replaced'
    {% endif %}
),

modelled as (
    {{ ref_or_empty('judgments__int_model_gains', has_input('model_scores'),
        text='source context query doc_id model', bigint='query_id',
        double='model_score gain gain_if_flatter gain_if_steeper gain_se') }}
)

select
    source,
    query_id,
    coalesce(trusted.context, modelled.context) as context,
    coalesce(trusted.query, modelled.query) as query,
    doc_id,
    cast(coalesce(trusted.grade, floor(modelled.gain + 0.5)) as integer) as grade,
    coalesce(trusted.gain, modelled.gain) as gain,
    coalesce(trusted.origin, 'model') as origin,
    coalesce(trusted.gain_if_flatter, modelled.gain_if_flatter) as gain_if_flatter,
    coalesce(trusted.gain_if_steeper, modelled.gain_if_steeper) as gain_if_steeper,
    case when trusted.origin is null then modelled.gain_se else 0 end as gain_se,
    modelled.model,
    modelled.model_score
from trusted
full outer join modelled using (source, query_id, doc_id)
