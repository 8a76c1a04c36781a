{{ config(enabled=has_click_log()) }}
{{ config(materialized='ephemeral') if not may_calibrate() }}
-- Each clicked pair's estimate of its satisfied clicks. Known clicks count as they are, and the
-- others at the pair's own share, shrunk toward the site's with a weight of three clicks. Where the
-- log is large enough for it, the pooled share takes the place of both. No success is left out.
with pairs as (
    select * from {{ ref('judgments__int_known_clicks') }}
),

-- With no known click at all, nothing speaks against any.
site as (
    select round(1e6 * (sum(known_satisfied) + 1) / (sum(known_clicks) + 1)) / 1e6 as share
    from pairs
),

imputed as (
    select
        pairs.*,
        pairs.known_satisfied + (pairs.clicks - pairs.known_clicks)
        * (pairs.known_satisfied + 3 * site.share) / (pairs.known_clicks + 3)
            as imputed_satisfied
    from pairs
    cross join site
)

select
    imputed.query_id,
    imputed.doc_id,
    imputed.bounces,
    imputed.known_clicks,
    imputed.sole_clicks,
    imputed.stray_successes,
    round(1e6 * greatest(imputed.imputed_satisfied, imputed.successes)) / 1e6 as imputed_satisfied,
    round(1e6 * greatest(
        coalesce(imputed.clicks * pooled.satisfied_share, imputed.imputed_satisfied),
        imputed.successes
    )) / 1e6 as estimated_satisfied
from imputed
left join {{ ref('judgments__int_pooled_shares') }} as pooled
    on imputed.query_id = pooled.query_id and imputed.doc_id = pooled.doc_id
