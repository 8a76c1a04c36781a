-- A curve is learnt from the same pair at different places. For `swaps` a pair includes where the
-- ranker had put it, so that only random moves are compared.
with position_counts as (
    select * from {{ ref('judgments__position_counts') }}
    where source = 'clicks'
),

positions as (
    select * from {{ ref('judgments__positions') }}
),

stopping as (
    select * from {{ ref('judgments__stopping') }}
),

fittable_sources as (
    select
        source,
        sum(moved_impressions) > 0 as has_swaps
    from positions
    where source = 'clicks'
    group by source
    having sum(clicks) >= {{ min_clicks_to_fit() }}
),

curve_segments as (
    select distinct
        positions.source,
        positions.segment,
        positions.curve_segment,
        fittable_sources.has_swaps,
        -- Where users stop, only showings with no click above them are sure to have an audience.
        case when stopping.is_corrected then 1 else 0 end as stops
    from positions
    inner join fittable_sources on positions.source = fittable_sources.source
    left join stopping on positions.source = stopping.source
),

paired as (
    {% for method, pair, condition in [
        ('em', 'counts.query_id, counts.doc_id', 'true'),
        ('swaps', 'counts.query_id, counts.doc_id, counts.original_position', 'curve_segments.has_swaps'),
    ] %}
    select
        {{ as_text(quoted(method)) }} as method,
        {{ dialect().fast_hash(pair) }} as pair_key,
        {{ query_split('counts.query_id') }} = 'test' as is_held_out,
        curve_segments.curve_segment as segment,
        counts.page_offset,
        counts.position,
        counts.impressions - curve_segments.stops * counts.impressions_after_click as impressions,
        counts.clicks - curve_segments.stops * counts.clicks_after_click as clicks
    from position_counts as counts
    inner join curve_segments
        on counts.source = curve_segments.source and counts.segment = curve_segments.segment
    where {{ condition }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

{% set place = dialect().fast_hash('segment, page_offset, position') %}
informative_pairs as (
    select pair_key from paired
    where impressions > 0
    group by pair_key
    having min({{ place }}) < max({{ place }}) and max(clicks) > 0
)

select
    {{ as_text("'clicks'") }} as source,
    paired.method,
    paired.pair_key,
    paired.segment,
    paired.page_offset,
    paired.position,
    {{ total('paired.impressions') }} as impressions,
    {{ total('paired.clicks') }} as clicks,
    paired.is_held_out
from paired
inner join informative_pairs on paired.pair_key = informative_pairs.pair_key
where paired.impressions > 0
group by 2, 3, 4, 5, 6, 9
union all
select * from {{ ref('judgments__citation_fit_counts') }}
