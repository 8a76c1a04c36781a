{{ config(materialized='ephemeral') }}
{% set score = setting('score') %}
{% set prior_weight = setting('sdbn_prior_weight') %}
with evidence as (
    select * from {{ ref('judgments__evidence') }}
),

scores as (
    select
        *,
        {{ ratio('clicks', 'impressions') }} as ctr,
        greatest(satisfied_clicks - trusted_clicks, 0) / examinations as relevance,
        case when source = 'clicks' then successes / examinations end as success,
        case
            when source = 'clicks'
                then {{ ratio(
                    'clicks + ' ~ setting('sdbn_prior_grade') * prior_weight,
                    'impressions_to_last_click + ' ~ prior_weight
                ) }}
        end as sdbn,
        {{ as_double('nullif(satisfied_clicks, 0)') }} as seen,
        {{ as_double('satisfied_clicks + 1') }} as one_more
    from evidence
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
    from scores
)

select
    *,
    {% if score == 'relevance' %}
    relevance + {{ setting('success_weight') - 1 }} * coalesce(success, 0) as score,
    {% elif score in ['sdbn', 'success'] %}
    case when source = 'clicks' then {{ score }} else relevance end as score,
    {% else %}
    {{ score }} as score,
    {% endif %}
    greatest(fewest - trusted_clicks, 0) / examinations as relevance_low,
    greatest(most - trusted_clicks, 0) / examinations as relevance_high
from bounded
