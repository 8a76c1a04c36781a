{{ config(materialized='ephemeral') }}
with evidence as (
    select * from {{ ref('judgments__evidence') }}
),

scores as (
    select
        *,
        {{ ratio('clicks', 'impressions') }} as ctr,
        satisfied_clicks / examinations as relevance,
        {{ as_double('nullif(satisfied_clicks, 0)') }} as seen,
        {{ as_double('satisfied_clicks + 1') }} as one_more
    from evidence
)

select
    *,
    {{ setting('score') }} as score,
    -- Byar's form of the 95% Poisson interval; exact at no clicks.
    coalesce(seen * power(1 - 1 / (9 * seen) - 1.96 / (3 * sqrt(seen)), 3), 0) / examinations
        as relevance_low,
    case
        when satisfied_clicks = 0 then 3.688879
        else one_more * power(1 - 1 / (9 * one_more) + 1.96 / (3 * sqrt(one_more)), 3)
    end / examinations as relevance_high
from scores
