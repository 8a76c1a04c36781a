-- The Mantel-Haenszel ratio of click rates between neighbouring positions, multiplied down the
-- first page for as long as every link holds. A segment's first place is linked to the largest's.
{% set is_in_use = setting('propensity_method') == 'chain' or not dialect().runs_python %}
with fit_counts as (
    select
        source,
        method,
        pair_key,
        segment,
        position,
        {{ as_double('impressions') }} as impressions,
        clicks
    from {{ ref('judgments__int_fit_counts') }}
    where page_offset = 0
    union all
    select
        'clicks_training' as source,
        method,
        pair_key,
        segment,
        position,
        impressions,
        clicks
    from {{ ref('judgments__int_fit_counts') }}
    where page_offset = 0 and source = 'clicks' and not is_held_out and {{ is_in_use }}
),

segments as (
    select
        source,
        method,
        segment,
        first_value(segment) over (
            partition by source, method
            order by sum(impressions) desc, {{ dialect().byte_order('segment') }} asc
        ) as largest
    from fit_counts
    group by source, method, segment
),

cells as (
    select
        fit_counts.*,
        case when fit_counts.position = 1 then segments.largest else segments.segment end
            as linked_segment,
        greatest(fit_counts.position - 1, 1) as linked_position
    from fit_counts
    inner join segments using (source, method, segment)
    where fit_counts.position > 1 or segments.segment <> segments.largest
),

neighbours as (
    select
        above.source,
        above.method as pairing,
        below.segment,
        below.position,
        above.impressions as above_shown,
        below.impressions as below_shown,
        above.impressions + below.impressions as shown,
        above.clicks as above_clicks,
        below.clicks as below_clicks
    from fit_counts as above
    inner join cells as below
        on
            above.source = below.source
            and above.method = below.method
            and above.pair_key = below.pair_key
            and above.segment = below.linked_segment
            and above.position = below.linked_position
),

links as (
    select
        source,
        pairing,
        segment,
        position,
        sum(below_clicks * above_shown / shown) as below_weight,
        sum(above_clicks * below_shown / shown) as above_weight,
        -- Greenland and Robins' variance of a ratio of risks.
        sum(
            above_shown * below_shown * (above_clicks + below_clicks) / (shown * shown)
            - above_clicks * below_clicks / shown
        ) as spread
    from neighbours
    group by source, pairing, segment, position
    having sum(above_clicks) > 0 and sum(below_clicks) > 0
),

chained as (
    select
        source,
        pairing,
        segment,
        position,
        round(exp(sum(ln(below_weight / above_weight)) over down_the_list) * 1e9) / 1e9
            as propensity,
        sqrt(sum(greatest(spread, 0) / (below_weight * above_weight)) over down_the_list) as log_se,
        count(nullif(position, 1)) over down_the_list as links_so_far
    from links
    window down_the_list as (partition by source, pairing, segment order by position)
)

select * from chained
where links_so_far = position - 1
