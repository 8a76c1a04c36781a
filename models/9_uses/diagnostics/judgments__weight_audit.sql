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

-- Weights are summed in bands. No band has weights on both sides of a clip level, so a level
-- clips either all of a band or none of it.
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
    from {{ ref('judgments__daily_weights') }}
    where
        day in (
            select days.day from {{ ref('judgments__days') }} as days
            where days.is_in_window
        )
),

clips as (
    {% for clip in ([none] + clip_levels() + [in_use]) | unique %}
    select
        {{ as_double(clip or 'null') }} as clip,
        {{ clip in [none] + clip_levels() }} as is_level
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

clipped as (
    select
        kind,
        clip,
        {% for name, at_clip in {
            'weights': 'impressions * clip',
            'squared_weights': 'impressions * clip * clip',
            'weighted_clicks': 'clicks * clip',
        }.items() %}
        sum(case when max_weight > clip then {{ at_clip }} else {{ name }} end)
            as {{ name }},
        {% endfor %}
        least(max(max_weight), clip) as max_weight,
        {{ total('impressions') }} as impressions,
        {{ total('clicks') }} as clicks,
        {{ total('case when max_weight > clip then impressions end') }}
            as clipped_impressions
    from bands
    cross join clips
    where is_level or kind = 'position'
    group by kind, clip
)

select
    kind as weights,
    clip,
    kind = 'position' and coalesce(clip, 0) = {{ in_use or 0 }} as is_used,
    impressions,
    (select {{ total('places.impressions') }} from places) - impressions
        as unweighted_impressions,
    clipped_impressions,
    weights * weights / squared_weights as effective_sample_size,
    {{ ratio('clicks', 'impressions') }} as click_rate,
    weighted_clicks / weights as weighted_click_rate,
    max_weight
from clipped
