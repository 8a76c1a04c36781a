-- The Mantel-Haenszel ratio of click rates between neighbouring positions, multiplied down the
-- first page for as long as every link holds.
with fit_counts as (
    select * from {{ ref('judgments__fit_counts') }}
    where page_offset = 0
),

neighbours as (
    select
        above.source,
        above.method as pairing,
        below.position,
        {{ as_double('above.impressions') }} as above_shown,
        {{ as_double('below.impressions') }} as below_shown,
        {{ as_double('above.impressions + below.impressions') }} as shown,
        {{ as_double('above.clicks') }} as above_clicks,
        {{ as_double('below.clicks') }} as below_clicks
    from fit_counts as above
    inner join fit_counts as below
        on
            above.source = below.source
            and above.method = below.method
            and above.pair_key = below.pair_key
            and above.segment = below.segment
            and above.position + 1 = below.position
),

links as (
    select
        source,
        pairing,
        position,
        sum(below_clicks * above_shown / shown) as below_weight,
        sum(above_clicks * below_shown / shown) as above_weight,
        -- Greenland and Robins' variance of a ratio of risks.
        sum(
            (above_shown * below_shown * (above_clicks + below_clicks)
            - above_clicks * below_clicks * shown) / (shown * shown)
        ) as spread
    from neighbours
    group by source, pairing, position
    having sum(above_clicks) > 0 and sum(below_clicks) > 0
),

chained as (
    select
        source,
        pairing,
        position,
        exp(sum(ln(below_weight / above_weight)) over down_the_list) as propensity,
        sqrt(sum(greatest(spread, 0) / (below_weight * above_weight)) over down_the_list) as log_se,
        count(*) over down_the_list as links_so_far
    from links
    window down_the_list as (partition by source, pairing order by position)
)

select
    source,
    pairing,
    position,
    propensity,
    log_se
from chained
where links_so_far = position - 1
