{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- The held-out queries' counts, beside a curve that was made without them.
{% set max_weight = setting('max_weight') %}
with fit_counts as (
    select * from {{ ref('judgments__int_fit_counts') }}
),

choices as (
    select * from {{ ref('judgments__int_curve_choices') }}
    where source = 'clicks'
),

estimates as (
    select
        'chain' as method,
        pairing,
        segment,
        position,
        propensity
    from {{ ref('judgments__int_chained_curves') }}
    where source = 'clicks_training'
    {% if dialect().runs_python %}
    union all
    select
        method,
        method as pairing,
        segment,
        position,
        propensity
    from {{ ref('judgments__int_fitted_curves') }}
    where source = 'clicks_training' and page_offset = 0
    {% endif %}
    union all
    select
        method,
        pairing,
        segment,
        position,
        propensity
    from {{ ref('judgments__int_curves') }}
    where source = 'clicks' and page_offset = 0 and method = 'seed'
),

curve as (
    select estimates.*
    from estimates
    inner join choices using (method, pairing)
)

select
    fit_counts.source,
    fit_counts.query_id,
    fit_counts.pair_key,
    fit_counts.segment,
    fit_counts.position,
    {{ as_double('fit_counts.clicks') }} as clicks,
    {{ as_double('fit_counts.impressions') }} as impressions,
    fit_counts.impressions
    * greatest(coalesce(curve.propensity, 1), {{ 1 / max_weight if max_weight else 0 }})
        as examinations
from fit_counts
inner join choices
    on
        fit_counts.source = choices.source
        and fit_counts.method = replace(choices.pairing, 'none', 'em')
left join curve on fit_counts.segment = curve.segment and fit_counts.position = curve.position
where
    fit_counts.page_offset = 0
    -- An assumed curve has seen no query, so all of them can test it.
    and (fit_counts.is_held_out or choices.pairing = 'none')
    and (curve.propensity is not null or fit_counts.position = 1)
