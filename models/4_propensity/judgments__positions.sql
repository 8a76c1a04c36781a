with position_counts as (
    select * from {{ ref('judgments__position_counts') }}
)

select
    source,
    segment,
    page_offset,
    position,
    -- The place on its own page.
    greatest(position - page_offset, 1) as slot,
    {{ total('impressions') }} as impressions,
    {{ total('clicks') }} as clicks,
    {{ total('satisfied_clicks') }} as satisfied_clicks,
    {{ total('case when position <> original_position then impressions end') }} as moved_impressions
from position_counts
group by source, segment, page_offset, position
