{{ config(materialized='ephemeral') }}
-- Each query and document with the signals that human grades may weigh. Rates are per examination,
-- under a square root, which evens out their noise. Where a result stood is never a signal.
select
    *,
    sqrt(estimate) as satisfied_rate,
    sqrt(clicks / examinations) as click_rate,
    coalesce(estimated_satisfied / nullif(clicks, 0), 0) as satisfied_share,
    sqrt(sole_clicks / examinations) as sole_click_rate,
    sqrt(successes / examinations) as success_rate
from {{ ref('judgments__int_shares') }}
