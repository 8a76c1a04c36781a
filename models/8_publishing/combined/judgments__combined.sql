{{ config(materialized='view') }}
-- One set of labels for each source: a pair's human grade, else the source's own, else what a
-- model's score is worth.
{% set double = dialect().double %}
with trusted as (
    select * from {{ ref('judgments__int_trusted_labels') }}
),

modelled as (
    {{ ref_or_empty('judgments__int_model_gains', has_input('model_scores'),
        text='source context query doc_id model', bigint='query_id',
        double='model_score gain gain_if_flatter gain_if_steeper gain_se') }}
)

select
    {{ as_text('coalesce(trusted.source, modelled.source)') }} as source,
    coalesce(trusted.query_id, modelled.query_id) as query_id,
    coalesce(trusted.context, modelled.context) as context,
    coalesce(trusted.query, modelled.query) as query,
    coalesce(trusted.doc_id, modelled.doc_id) as doc_id,
    cast(coalesce(trusted.grade, floor(modelled.gain + 0.5)) as integer) as grade,
    cast(coalesce(trusted.gain, modelled.gain) as {{ double }}) as gain,
    {{ as_text("coalesce(trusted.origin, 'model')") }} as origin,
    cast(coalesce(trusted.gain_if_flatter, modelled.gain_if_flatter) as {{ double }})
        as gain_if_flatter,
    cast(coalesce(trusted.gain_if_steeper, modelled.gain_if_steeper) as {{ double }})
        as gain_if_steeper,
    cast(case when trusted.source is null then modelled.gain_se else 0 end as {{ double }})
        as gain_se,
    modelled.model,
    modelled.model_score
from trusted
full outer join modelled
    on
        trusted.source = modelled.source and trusted.query_id = modelled.query_id
        and trusted.doc_id = modelled.doc_id
