{{ config(enabled=has_click_log()) }}
-- How much of the click log is left after weighting, by kind of weight and clip level.
{% set in_use = setting('max_weight') %}
with places as (
    select
        *,
        1 / (corrected_propensity * presence) as weight
    from {{ ref('judgments__int_used_curves') }}
    where source = 'clicks'
),

logged as (
    select daily_weights.*
    from {{ ref('judgments__daily_weights') }} as daily_weights
    inner join {{ ref('judgments__days') }} as days
        on daily_weights.day = days.day and days.is_in_window
),

-- No band has weights on both sides of a clip level.
bands as (
    select
        'position' as kind,
        impressions,
        clicks,
        impressions * weight as weights,
        impressions * weight * weight as squared_weights,
        clicks * weight as weighted_clicks,
        weight as max_weight
    from places
    union all
    select
        'display_probability' as kind,
        impressions,
        clicks,
        weights,
        squared_weights,
        weighted_clicks,
        max_weight
    from logged
),

clips as (
    {% for clip in ([none] + clip_levels() + [in_use]) | unique %}
    select
        {{ as_double('null' if clip is none else clip) }} as clip,
        {{ (clip is none or clip in clip_levels()) | lower }} as is_level,
        {{ (clip == in_use) | lower }} as is_chosen
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

clipped as (
    select
        bands.kind,
        clips.clip,
        clips.is_chosen,
        {% for name, at_clip in {
            'weights': 'bands.impressions * clips.clip',
            'squared_weights': 'bands.impressions * clips.clip * clips.clip',
            'weighted_clicks': 'bands.clicks * clips.clip',
        }.items() %}
        sum(case when bands.max_weight > clips.clip then {{ at_clip }} else bands.{{ name }} end)
            as {{ name }},
        {% endfor %}
        max(case when bands.max_weight > clips.clip then clips.clip else bands.max_weight end)
            as max_weight,
        {{ total('bands.impressions') }} as impressions,
        {{ total('bands.clicks') }} as clicks,
        {{ total('case when bands.max_weight > clips.clip then bands.impressions end') }}
            as clipped_impressions
    from bands
    inner join clips on clips.is_level or bands.kind = 'position'
    group by bands.kind, clips.clip, clips.is_chosen
)

select
    {{ as_text('clipped.kind') }} as weights,
    clipped.clip,
    clipped.kind = 'position' and clipped.is_chosen as is_used,
    clipped.impressions,
    (select {{ total('places.impressions') }} from places) - clipped.impressions
        as unweighted_impressions,
    clipped.clipped_impressions,
    clipped.weights * clipped.weights / clipped.squared_weights as effective_sample_size,
    {{ ratio('clipped.clicks', 'clipped.impressions') }} as click_rate,
    clipped.weighted_clicks / clipped.weights as weighted_click_rate,
    clipped.max_weight
from clipped
