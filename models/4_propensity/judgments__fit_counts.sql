-- A curve is learnt from the same pair at different places. For `swaps` a pair includes where the
-- ranker had put it, so that only random moves are compared.
with position_counts as (
    select * from {{ ref('judgments__position_counts') }}
),

positions as (
    select * from {{ ref('judgments__positions') }}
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

paired as (
    {% for method, pair, condition in [
        ('em', 'query_id, doc_id', 'true'),
        ('swaps', 'query_id, doc_id, original_position', 'fittable_sources.has_swaps'),
    ] %}
    select
        position_counts.source,
        {{ as_text(quoted(method)) }} as method,
        {{ dialect().fast_hash(pair) }} as pair_key,
        position_counts.segment,
        position_counts.page_offset,
        position_counts.position,
        position_counts.impressions,
        position_counts.clicks
    from position_counts
    inner join fittable_sources on position_counts.source = fittable_sources.source
    where {{ condition }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

clicked_pairs as (
    select distinct pair_key from paired
    where clicks > 0
),

cells as (
    select
        paired.source,
        paired.method,
        paired.pair_key,
        paired.segment,
        paired.page_offset,
        paired.position,
        {{ total('paired.impressions') }} as impressions,
        {{ total('paired.clicks') }} as clicks
    from paired
    inner join clicked_pairs on paired.pair_key = clicked_pairs.pair_key
    group by 1, 2, 3, 4, 5, 6
),

informative_pairs as (
    select
        source,
        method,
        pair_key
    from cells
    group by source, method, pair_key
    having count(*) > 1 and sum(clicks) > 0
)

select cells.*
from cells
inner join informative_pairs using (source, method, pair_key)
union all
select * from {{ ref('judgments__citation_fit_counts') }}
