{{ config(enabled=has_click_log()) }}
-- The click rate at each position, before and after correction. If the curve is right, the
-- corrected rate is flat. It is tested on held-out queries, with a curve made without them.
-- Each step down the list is measured on the pairs seen at both of its ends, so that the ranker's
-- skill plays no part. The steps are multiplied onto the click rate of first place.
{% set max_weight = setting('max_weight') %}
with choices as (
    select * from {{ ref('judgments__int_curve_choices') }}
    where source = 'clicks'
),

-- The curves that were fitted without the held-out queries, and the assumed one.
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
),

-- The counts of the held-out queries. `raw` is the impressions, and `corrected` the examinations
-- that the curve makes of them.
cells as (
    select
        source,
        counts.query_id,
        counts.pair_key,
        segment,
        position,
        {{ as_double('counts.clicks') }} as clicks,
        {{ as_double('counts.impressions') }} as raw,
        counts.impressions
        * greatest(coalesce(curve.propensity, 1), {{ 1 / max_weight if max_weight else 0 }})
            as corrected
    from {{ ref('judgments__int_fit_counts') }} as counts
    inner join choices using (source)
    left join curve using (segment, position)
    where
        counts.page_offset = 0 and counts.method = replace(choices.pairing, 'none', 'em')
        -- An assumed curve has seen no query, so all of them can test it.
        and (counts.is_held_out or choices.pairing = 'none')
        and (curve.propensity is not null or position = 1)
),

first_place as (
    select
        source,
        count(distinct pair_key) as pairs,
        count(distinct query_id) as queries,
        sum(clicks) as clicks,
        sum(clicks) / sum(raw) as raw_rate,
        sum(clicks) / sum(corrected) as corrected_rate
    from cells
    where position = 1
    group by source
),

-- Mantel-Haenszel ratios of two Poisson rates.
steps as (
    select
        below.position,
        {% for name in ['raw', 'corrected'] %}
        {% set share = 'above.{0} / (above.{0} + below.{0})'.format(name) %}
        sum(below.clicks * {{ share }}) as {{ name }}_below,
        sum(above.clicks * (1 - {{ share }})) as {{ name }}_above,
        sum((above.clicks + below.clicks) * {{ share }} * (1 - {{ share }})) as {{ name }}_spread,
        {% endfor %}
        count(distinct below.pair_key) as pairs,
        count(distinct below.query_id) as queries,
        sum(above.clicks + below.clicks) as clicks
    from cells as above
    inner join cells as below using (pair_key, segment)
    where above.position + 1 = below.position
    group by below.position
    having sum(above.clicks) > 0 and sum(below.clicks) > 0
),

chained as (
    select
        position,
        pairs,
        queries,
        clicks,
        sum(ln(raw_below / raw_above)) over down_the_list as raw_log,
        sum(ln(corrected_below / corrected_above)) over down_the_list as corrected_log,
        sqrt(sum(corrected_spread / (corrected_below * corrected_above)) over down_the_list)
            as log_se,
        count(*) over down_the_list as steps_so_far
    from steps
    window down_the_list as (order by position)
    union all
    select
        1 as position,
        pairs,
        queries,
        clicks,
        0 as raw_log,
        0 as corrected_log,
        0 as log_se,
        0 as steps_so_far
    from first_place
)

select
    first_place.source,
    chained.position,
    chained.pairs,
    chained.queries,
    cast(chained.clicks as bigint) as clicks,
    first_place.raw_rate * exp(chained.raw_log) as raw_rate,
    {% for name, z in {
        'corrected_rate': 0, 'corrected_rate_low': -1.96, 'corrected_rate_high': 1.96,
    }.items() %}
    first_place.corrected_rate * exp(chained.corrected_log + {{ z }} * least(chained.log_se, 10))
        as {{ name }},
    {% endfor %}
    exp(chained.corrected_log) as corrected_ratio,
    -- Off by a factor of 1.2 and by 3 standard errors: big enough to matter, and not chance.
    abs(chained.corrected_log) <= greatest(3 * chained.log_se, ln(1.2)) as is_flat
from chained
cross join first_place
where chained.steps_so_far = chained.position - 1
