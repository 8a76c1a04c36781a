{{ config(materialized='ephemeral') }}
with choices as (
    select * from {{ ref('judgments__curve_choices') }}
    where source = 'clicks' and pairing <> 'none'
),

curve as (
    select
        curves.*,
        case when stopping.is_corrected then stopping.leaving_share else 0 end as leaving_share
    from {{ ref('judgments__curves') }} as curves
    inner join choices using (source, method, pairing)
    left join {{ ref('judgments__stopping') }} as stopping on curves.source = stopping.source
),

counts as (
    select * from {{ ref('judgments__position_counts') }}
),

leaders as (
    select distinct
        query_id,
        doc_id
    from counts
    where position = 1
),

cells as (
    select
        counts.*,
        curve.propensity,
        case when curve.pairing = 'swaps' then counts.original_position else 0 end as ranked_at,
        curve.propensity
        * (counts.impressions - curve.leaving_share * counts.impressions_after_satisfied) as looks
    from counts
    inner join curve using (source, segment, page_offset, position)
    inner join leaders on counts.query_id = leaders.query_id and counts.doc_id = leaders.doc_id
    where curve.page_offset = 0 and curve.basis <> 'assumed'
)

select
    source,
    {% for name in ['looks', 'clicks', 'satisfied_clicks'] %}
    sum(case when position = 1 then {{ name }} end) as top_{{ name }},
    sum(case when position > 1 then {{ name }} end) as lower_{{ name }},
    {% endfor %}
    sum(case when position > 1 then looks * propensity end) as lower_squares
from cells
group by source, query_id, doc_id, ranked_at
having min(position) = 1 and sum(case when position > 1 then looks end) >= 3 * max(propensity)
