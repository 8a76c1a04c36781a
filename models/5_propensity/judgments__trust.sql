-- Under the position model, a pair's rate in first place is in proportion to its rate further down.
-- Users who open the first result whatever it is add a constant: the intercept of that line.
with curve as (
    select
        curves.*,
        case when stopping.is_corrected then stopping.leaving_share else 0 end as leaving_share
    from {{ ref('judgments__int_curves') }} as curves
    inner join {{ ref('judgments__int_curve_choices') }} using (source, method, pairing)
    left join {{ ref('judgments__stopping') }} as stopping using (source)
    where source = 'clicks' and curves.pairing <> 'none'
),

leaders as (
    select distinct
        query_id,
        doc_id
    from {{ ref('judgments__int_position_counts') }}
    where position = 1
),

cells as (
    select
        counts.*,
        curve.propensity,
        case when curve.pairing = 'swaps' then counts.original_position else 0 end as ranked_at,
        curve.propensity
        * (counts.impressions - curve.leaving_share * counts.impressions_after_satisfied) as looks
    from {{ ref('judgments__int_position_counts') }} as counts
    inner join curve using (source, segment, page_offset, position)
    inner join leaders using (query_id, doc_id)
    where curve.page_offset = 0 and curve.basis <> 'assumed'
),

-- Each pair that was shown both in first place and further down.
pairs as (
    select
        sum(case when position = 1 then looks end) as top_looks,
        sum(case when position = 1 then clicks end) as top_clicks,
        sum(case when position = 1 then satisfied_clicks end) as top_satisfied_clicks,
        sum(case when position > 1 then looks end) as lower_looks,
        sum(case when position > 1 then clicks end) as lower_clicks,
        sum(case when position > 1 then satisfied_clicks end) as lower_satisfied_clicks,
        sum(case when position > 1 then looks * propensity end) as lower_squares
    from cells
    group by query_id, doc_id, ranked_at
    having min(position) = 1 and sum(case when position > 1 then looks end) >= 3 * max(propensity)
),

-- A line is fitted twice: through all clicks, and through the satisfied ones.
counted as (
    select
        *,
        'clicks' as signal,
        top_clicks as top_hits,
        lower_clicks as lower_hits
    from pairs
    union all
    select
        *,
        'satisfied_clicks' as signal,
        top_satisfied_clicks as top_hits,
        lower_satisfied_clicks as lower_hits
    from pairs
),

points as (
    select
        signal,
        -- No pair counts for more than 200 examinations, so a few head queries cannot decide.
        1 / (1 / top_looks + 1 / lower_looks + 0.005) as w,
        lower_hits / lower_looks as x,
        top_hits / top_looks as y,
        -- The square of x without its sampling noise, which would flatten the line.
        lower_hits * (lower_hits - 1.0) / (lower_looks * lower_looks - lower_squares) as xx
    from counted
),

means as (
    select
        signal,
        sum(w * x) / sum(w) as mean_x,
        sum(w * y) / sum(w) as mean_y,
        sum(w * x * y) - sum(w * x) * sum(w * y) / sum(w) as joint_spread,
        sum(w * xx) - sum(w * x) * sum(w * x) / sum(w) as spread,
        sum(w) as weight
    from points
    group by signal
    having count(*) >= 30
),

fitted as (
    select
        *,
        joint_spread / spread as slope,
        mean_y - mean_x * joint_spread / spread as intercept
    from means
    where spread > 1e-9
),

-- Each pair's pull on the line; the squares add up to its variance.
pulls as (
    select
        fitted.*,
        points.w * (points.y - fitted.intercept - fitted.slope * points.x) / fitted.weight
            as on_level,
        points.w * (
            (points.x - fitted.mean_x) * (points.y - fitted.intercept)
            - fitted.slope * (points.xx - fitted.mean_x * points.x)
        ) / fitted.spread as on_slope
    from points
    inner join fitted using (signal)
),

lines as (
    select
        signal,
        round(max(intercept) * 1e4) / 1e4 as intercept,
        round(max(slope) * 1e4) / 1e4 as slope,
        max(mean_y) as mean_y,
        sqrt(sum(power(on_level - mean_x * on_slope, 2))) as intercept_se,
        sqrt(sum(on_slope * on_slope)) as slope_se
    from pulls
    group by signal
),

-- All clicks show trust best. Whether such clicks bounce differs by site, so the correction is
-- read from the line of satisfied clicks, and needs a log in which the two differ.
tested as (
    select
        'clicks' as source,
        clicked.intercept / nullif(clicked.mean_y, 0) as trusting_share,
        clicked.intercept / nullif(clicked.intercept_se, 0) as z,
        -- 15% of first place's clicks and 3.5 standard errors: it matters, and is not chance.
        clicked.intercept > greatest(0.15 * clicked.mean_y, 3.5 * clicked.intercept_se)
            as is_detected,
        greatest(satisfied.intercept, 0) as trusted_rate,
        satisfied.slope,
        satisfied.slope_se / nullif(satisfied.slope, 0) as slope_log_se,
        satisfied.mean_y < 0.999 * clicked.mean_y as has_bounces
    from lines as clicked
    left join lines as satisfied on satisfied.signal = 'satisfied_clicks'
    where clicked.signal = 'clicks'
)

select
    *,
    coalesce(
        is_detected and has_bounces and slope between 0.25 and 1 and slope_log_se <= 0.1, false
    ) and {{ setting('correct_trust') }} as is_corrected
from tested
