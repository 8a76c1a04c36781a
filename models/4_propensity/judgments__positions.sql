-- Thin segments share one curve. If they are thin even together, they take the largest segment's.
{% set enough = setting('min_segment_clicks') %}
{% set most_curves = 20 %}
{% set is_thin = 'clicks < %d or size_rank > %d' % (enough, most_curves) %}
{% set counts = ['impressions', 'impressions_after_satisfied', 'clicks', 'satisfied_clicks'] %}
with position_counts as (
    select * from {{ ref('judgments__position_counts') }}
),

places as (
    select
        source,
        segment,
        page_offset,
        position,
        -- The place on its own page.
        greatest(position - page_offset, 1) as slot,
        {% for name in counts %}
        {{ total(name) }} as {{ name }},
        {% endfor %}
        {{ total('case when position <> original_position then impressions end') }}
            as moved_impressions
    from position_counts
    group by source, segment, page_offset, position
),

segments as (
    select
        source,
        segment,
        sum(clicks) as clicks,
        row_number() over (
            partition by source order by sum(clicks) desc, {{ dialect().byte_order('segment') }} asc
        ) as size_rank
    from places
    group by source, segment
),

pooled as (
    select
        source,
        segment,
        case
            when size_rank = 1 or not ({{ is_thin }}) then segment
            when
                sum(case when {{ is_thin }} then clicks end) over (partition by source)
                >= {{ enough }}
                then '(other)'
            else first_value(segment) over (partition by source order by size_rank)
        end as curve_segment
    from segments
)

select
    places.*,
    pooled.curve_segment
from places
inner join pooled on places.source = pooled.source and places.segment = pooled.segment
