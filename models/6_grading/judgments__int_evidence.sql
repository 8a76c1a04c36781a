-- depends_on: {{ ref('judgments__propensities') }}
-- Each query and document's counts, with position divided out. Sums are rounded to six decimals,
-- so that they do not depend on the order of their rows.
select
    counts.source,
    counts.query_id,
    counts.doc_id,
    cast(sum(counts.impressions) as bigint) as impressions,
    cast(sum(counts.clicks) as bigint) as clicks,
    cast(sum(counts.satisfied_clicks) as bigint) as satisfied_clicks,
    cast(sum(counts.successes) as bigint) as successes,
    cast(sum(counts.impressions_to_last_click) as bigint) as impressions_to_last_click,
    round(1e6 * sum(
        counts.impressions * curve.propensity
        - counts.impressions_after_satisfied * curve.lost_propensity
    )) / 1e6 as examinations,
    round(1e6 * sum(counts.satisfied_clicks / (curve.propensity * curve.presence))) / 1e6
        as weighted_clicks,
    round(1e6 * sum(counts.impressions * curve.trusted_clicks)) / 1e6 as trusted_clicks,
    cast(sum(counts.impressions * counts.position) as {{ dialect().double }})
    / sum(counts.impressions) as mean_position,
    cast({{ users_in('bit_or(counts.user_mask_63)', 'bit_or(counts.user_mask_61)') }} as bigint)
        as users,
    min(counts.first_day) as first_day,
    max(counts.last_day) as last_day
from {{ ref('judgments__int_position_counts') }} as counts
inner join {{ ref('judgments__int_used_curves') }} as curve
    using (source, segment, page_offset, position)
group by counts.source, counts.query_id, counts.doc_id
