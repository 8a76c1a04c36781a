-- A curve is learnt from the same pair at different places. For `swaps` a pair includes where the
-- ranker had put it, so that only random moves are compared.
with fittable_sources as (
    select
        source,
        sum(moved_impressions) > 0 as has_swaps
    from {{ ref('judgments__int_positions') }}
    where source = 'clicks'
    group by source
    -- Under 300 clicks a fit would be mostly chance, so the assumed curve stays.
    having sum(clicks) >= {{ min_clicks_to_fit() }}
),

curve_segments as (
    select distinct
        positions.source,
        positions.segment,
        positions.curve_segment,
        -- Where users stop, only showings with no click above them are sure to have an audience.
        case when stopping.is_corrected then 1 else 0 end as stops
    from {{ ref('judgments__int_positions') }} as positions
    inner join fittable_sources using (source)
    left join {{ ref('judgments__stopping') }} as stopping using (source)
),

counts as (
    select
        position_counts.query_id,
        position_counts.doc_id,
        position_counts.original_position,
        curve_segments.curve_segment as segment,
        position_counts.page_offset,
        position_counts.position,
        position_counts.impressions
        - curve_segments.stops * position_counts.impressions_after_click as impressions,
        position_counts.clicks - curve_segments.stops * position_counts.clicks_after_click as clicks
    from {{ ref('judgments__int_position_counts') }} as position_counts
    inner join curve_segments using (source, segment)
    where (position_counts.query_id, position_counts.doc_id) in (
        select
            clicked.query_id,
            clicked.doc_id
        from {{ ref('judgments__int_position_counts') }} as clicked
        where clicked.clicks > 0
    )
),

methods as (
    select 'em' as method
    union all
    select 'swaps' as method
    from fittable_sources
    where has_swaps
),

paired as (
    select
        methods.method,
        {{ fast_hash("counts.query_id, counts.doc_id,
            case when methods.method = 'swaps' then counts.original_position else 0 end") }}
            as pair_key,
        {{ query_split('counts.query_id') }} = 'test' as is_held_out,
        counts.*
    from counts
    cross join methods
    where counts.impressions > 0
),

{% set place = fast_hash('segment, page_offset, position') %}
-- A pair tells nothing unless it was clicked, and seen at two places.
informative as (
    select * from paired
    where pair_key in (
        select places.pair_key from paired as places
        group by places.pair_key
        having min({{ place }}) < max({{ place }}) and max(places.clicks) > 0
    )
)

select
    'clicks' as source,
    method,
    pair_key,
    segment,
    page_offset,
    position,
    cast(sum(impressions) as bigint) as impressions,
    cast(sum(clicks) as bigint) as clicks,
    is_held_out,
    min(query_id) as query_id
from informative
group by 2, 3, 4, 5, 6, 9
{% if has_input('retrievals') %}
union all
select
    *,
    null as query_id
from {{ ref('judgments__int_citation_fit_counts') }}
{% endif %}
