{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- How often each result was moved up, moved down or left in place by the logged swaps.
with counts as (
    select * from {{ ref('judgments__int_position_counts') }}
),

swapped_sources as (
    select distinct source from {{ ref('judgments__int_positions') }}
    where source = 'clicks' and moved_impressions > 0
)

select
    counts.query_id,
    counts.doc_id,
    counts.segment,
    counts.original_position,
    {% for move, step in {'stayed': 0, 'down': 1, 'up': -1}.items() %}
    {% for name in ['impressions', 'clicks'] %}
    {{ as_double(
        'sum(case when position - original_position = %d then %s else 0 end)' % (step, name)
    ) }} as {{ move }}_{{ name }},
    {% endfor %}
    {% endfor %}
    {{ as_double('sum(impressions)') }} as impressions
from counts
inner join swapped_sources on counts.source = swapped_sources.source
group by counts.query_id, counts.doc_id, counts.segment, counts.original_position
