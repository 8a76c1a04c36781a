{{ config(enabled=has_click_log()) }}
-- Each step down the list is measured on the pairs seen at both of its ends, so that the ranker's
-- skill plays no part. The steps are multiplied onto the click rate of first place.
{% set rates = {'raw': 'impressions', 'corrected': 'examinations'} %}
with cells as (
    select * from {{ ref('judgments__int_held_out_cells') }}
),

first_place as (
    select
        source,
        count(distinct pair_key) as pairs,
        count(distinct query_id) as queries,
        sum(clicks) as clicks,
        sum(clicks) / sum(impressions) as raw_rate,
        sum(clicks) / sum(examinations) as corrected_rate
    from cells
    where position = 1
    group by source
),

-- Mantel-Haenszel ratios of two Poisson rates.
steps as (
    select
        below.position,
        {% for name, exposure in rates.items() %}
        {% set share = 'above.{0} / (above.{0} + below.{0})'.format(exposure) %}
        sum(below.clicks * {{ share }}) as {{ name }}_below,
        sum(above.clicks * (1 - {{ share }})) as {{ name }}_above,
        sum((above.clicks + below.clicks) * {{ share }} * (1 - {{ share }})) as {{ name }}_spread,
        {% endfor %}
        count(distinct below.pair_key) as pairs,
        count(distinct below.query_id) as queries,
        sum(above.clicks + below.clicks) as clicks
    from cells as above
    inner join cells as below
        on
            above.pair_key = below.pair_key
            and above.segment = below.segment
            and above.position + 1 = below.position
    group by below.position
    having sum(above.clicks) > 0 and sum(below.clicks) > 0
),

chained as (
    select
        position,
        pairs,
        queries,
        clicks,
        {% for name in rates %}
        sum(ln({{ name }}_below / {{ name }}_above)) over down_the_list as {{ name }}_log,
        {% endfor %}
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
    {% for name, sign in [
        ('corrected_rate', 0), ('corrected_rate_low', -1.96), ('corrected_rate_high', 1.96),
    ] %}
    first_place.corrected_rate * exp(chained.corrected_log + {{ sign }} * least(chained.log_se, 10))
        as {{ name }},
    {% endfor %}
    exp(chained.corrected_log) as corrected_ratio,
    abs(chained.corrected_log) <= greatest(3 * chained.log_se, ln(1.2)) as is_flat
from chained
cross join first_place
where chained.steps_so_far = chained.position - 1
