{{ config(materialized='ephemeral') }}
-- Every score of each query and document, and the one that is graded.
{% set double = dialect().double %}
{% set prior_weight = setting('sdbn_prior_weight') %}
with satisfaction as (
    {{ ref_or_empty('judgments__int_satisfaction', has_click_log(), text='doc_id',
        bigint='query_id bounces stray_successes',
        double='known_clicks sole_clicks imputed_satisfied estimated_satisfied') }}
),

-- A citation is never in doubt.
counts as (
    select
        evidence.*,
        coalesce(satisfaction.estimated_satisfied, evidence.satisfied_clicks)
            as estimated_satisfied,
        coalesce(satisfaction.imputed_satisfied, evidence.satisfied_clicks) as imputed_satisfied,
        coalesce(satisfaction.known_clicks, evidence.clicks) as known_clicks,
        coalesce(satisfaction.bounces, 0) as bounces,
        coalesce(satisfaction.sole_clicks, 0) as sole_clicks,
        coalesce(satisfaction.stray_successes, 0) as stray_successes
    from {{ ref('judgments__int_evidence') }} as evidence
    left join satisfaction
        on
            evidence.source = 'clicks' and evidence.query_id = satisfaction.query_id
            and evidence.doc_id = satisfaction.doc_id
),

rates as (
    select
        *,
        cast(clicks as {{ double }}) / impressions as ctr,
        greatest(satisfied_clicks - trusted_clicks, 0) / examinations as relevance,
        -- What first place earns on trust takes the same share of the estimate as of the count.
        estimated_satisfied / examinations
        * greatest(1 - coalesce(trusted_clicks / nullif(satisfied_clicks, 0), 0), 0) as estimate,
        case when source = 'clicks' then successes / examinations end as success,
        case
            when source = 'clicks'
                then
                    cast(clicks + {{ setting('sdbn_prior_grade') * prior_weight }} as {{ double }})
                    / nullif(impressions_to_last_click + {{ prior_weight }}, 0)
        end as sdbn,
        cast(nullif(satisfied_clicks, 0) as {{ double }}) as seen,
        cast(satisfied_clicks + 1 as {{ double }}) as one_more
    from counts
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
        when '{{ setting("score") }}' = 'auto'
            then estimate + {{ setting('success_weight') - 1 }} * success
        else relevance + {{ setting('success_weight') - 1 }} * success
    end as score,
    greatest(fewest - trusted_clicks, 0) / examinations as relevance_low,
    greatest(most - trusted_clicks, 0) / examinations as relevance_high
from bounded
