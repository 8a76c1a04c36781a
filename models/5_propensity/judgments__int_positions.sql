-- The totals of each place that was shown, and whose curve it takes. Thin segments share one
-- curve. If they are thin even together, they take the largest segment's.
{% set enough_clicks = setting('min_segment_clicks') %}
{% set most_curves = 20 %}
with places as (
    select
        source,
        segment,
        page_offset,
        position,
        -- The place on its own page.
        greatest(position - page_offset, 1) as slot,
        {% for name in '
            impressions impressions_after_satisfied impressions_after_click clicks
            satisfied_clicks successes
        '.split() %}
        {{ total(name) }} as {{ name }},
        {% endfor %}
        {{ total('case when position <> original_position then impressions end') }}
            as moved_impressions
    from {{ ref('judgments__int_position_counts') }}
    group by source, segment, page_offset, position
),

-- Some sites log a result only once it scrolls into view. For the common queries, `searches` is how
-- many logged a page, and `reached` how many logged it down to this position or further.
depths as (
    select
        source,
        segment,
        page_offset,
        position,
        max(sum(impressions)) over (
            partition by source, query_id, segment, page_offset order by position desc
        ) as reached,
        max(sum(impressions)) over (partition by source, query_id, segment, page_offset) as searches
    from {{ ref('judgments__int_position_counts') }}
    where
        query_id in (
            select often.query_id from {{ ref('judgments__int_position_counts') }} as often
            where often.impressions >= 30
        )
    group by source, query_id, segment, page_offset, position
),

logged_shares as (
    select
        source,
        segment,
        page_offset,
        position,
        {{ ratio('sum(reached)', 'sum(searches)') }} as logged_share
    from depths
    group by 1, 2, 3, 4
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

sized as (
    select
        *,
        clicks < {{ enough_clicks }} or size_rank > {{ most_curves }} as is_thin
    from segments
),

pooled as (
    select
        source,
        segment,
        case
            when size_rank = 1 or not is_thin then segment
            when
                sum(case when is_thin then clicks end) over (partition by source)
                >= {{ enough_clicks }}
                then '(other)'
            else first_value(segment) over (partition by source order by size_rank)
        end as curve_segment
    from sized
)

select
    places.*,
    pooled.curve_segment,
    coalesce(logged_shares.logged_share, 1) as logged_share
from places
left join logged_shares using (source, segment, page_offset, position)
inner join pooled using (source, segment)
