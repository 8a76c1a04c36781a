{{ config(materialized='ephemeral') }}
-- Each pair that was shown both in first place and further down, for the test of trust.
with choices as (
    select * from {{ ref('judgments__int_curve_choices') }}
    where source = 'clicks' and pairing <> 'none'
),

curve as (
    select
        curves.*,
        case when stopping.is_corrected then stopping.leaving_share else 0 end as leaving_share
    from {{ ref('judgments__int_curves') }} as curves
    inner join choices using (source, method, pairing)
    left join {{ ref('judgments__stopping') }} as stopping on curves.source = stopping.source
),

counts as (
    select * from {{ ref('judgments__int_position_counts') }}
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
    query_id,
    doc_id,
    ranked_at,
    sum(case when position = 1 then looks end) as top_looks,
    sum(case when position = 1 then clicks end) as top_clicks,
    sum(case when position = 1 then satisfied_clicks end) as top_satisfied_clicks,
    sum(case when position > 1 then looks end) as lower_looks,
    sum(case when position > 1 then clicks end) as lower_clicks,
    sum(case when position > 1 then satisfied_clicks end) as lower_satisfied_clicks,
    sum(case when position > 1 then looks * propensity end) as lower_squares
from cells
group by source, query_id, doc_id, ranked_at
having min(position) = 1 and sum(case when position > 1 then looks end) >= 3 * max(propensity)
