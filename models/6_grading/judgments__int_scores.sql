{{ config(materialized='ephemeral') }}
-- Every score of each query and document, and the one that is graded.
{% set double = dialect().double %}
{% set prior_weight = setting('sdbn_prior_weight') %}
with rates as (
    select
        *,
        cast(clicks as {{ double }}) / impressions as ctr,
        greatest(satisfied_clicks - trusted_clicks, 0) / examinations as relevance,
        case when source = 'clicks' then successes / examinations end as success,
        case
            when source = 'clicks'
                then
                    cast(clicks + {{ setting('sdbn_prior_grade') * prior_weight }} as {{ double }})
                    / nullif(impressions_to_last_click + {{ prior_weight }}, 0)
        end as sdbn,
        cast(nullif(satisfied_clicks, 0) as {{ double }}) as seen,
        cast(satisfied_clicks + 1 as {{ double }}) as one_more
    from {{ ref('judgments__int_evidence') }}
),

-- Byar's form of the 95% Poisson interval; exact at no clicks.
bounded as (
    select
        *,
        coalesce(seen * power(1 - 1 / (9 * seen) - 1.96 / (3 * sqrt(seen)), 3), 0) as fewest,
        case
            when satisfied_clicks = 0 then 3.688879
            else one_more * power(1 - 1 / (9 * one_more) + 1.96 / (3 * sqrt(one_more)), 3)
        end as most
    from rates
)

select
    *,
    case
        when '{{ setting("score") }}' = 'ctr' then ctr
        when '{{ setting("score") }}' = 'weighted_clicks' then weighted_clicks
        -- Citations have no stopping rule and no successes.
        when source = 'citations' then relevance
        when '{{ setting("score") }}' = 'sdbn' then sdbn
        when '{{ setting("score") }}' = 'success' then success
        else relevance + {{ setting('success_weight') - 1 }} * success
    end as score,
    greatest(fewest - trusted_clicks, 0) / examinations as relevance_low,
    greatest(most - trusted_clicks, 0) / examinations as relevance_high
from bounded
