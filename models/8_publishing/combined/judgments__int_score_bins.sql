{{ config(materialized='ephemeral', enabled=has_input('model_scores')) }}
-- Each model score with its place among all of that model's, from 0 to 1, and its tenth. Only the
-- order of scores is used, so any scale will do. Equal scores share a place.
with placed as (
    select
        *,
        cast(
            rank() over (partition by model order by score) - 1
            + count(*) over (partition by model, score) / 2.0 as {{ dialect().double }}
        ) / count(*) over (partition by model) as place
    from {{ ref('judgments__int_model_scores') }}
)

select
    *,
    cast(floor(10 * place) as integer) as bin
from placed
