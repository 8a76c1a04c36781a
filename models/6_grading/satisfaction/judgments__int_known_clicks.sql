{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- Each clicked pair's known clicks, beside how often it is clicked. A pair that was examined enough
-- to expect five clicks is put in one of nine bands, from seldom clicked to twice the usual rate.
{% set double = dialect().double %}
with site as (
    select sum(clicks) / sum(cast(examinations as decimal(28, 6))) as click_rate
    from {{ ref('judgments__int_evidence') }}
    where source = 'clicks'
)

select
    seen.query_id,
    seen.doc_id,
    evidence.clicks,
    evidence.successes,
    seen.bounces,
    cast(seen.known_clicks as {{ double }}) as known_clicks,
    cast(seen.known_clicks - seen.bounces as {{ double }}) as known_satisfied,
    cast(seen.sole_clicks as {{ double }}) as sole_clicks,
    seen.stray_successes,
    case
        when evidence.examinations * site.click_rate >= 5
            then least(floor(4 * evidence.clicks / (evidence.examinations * site.click_rate)), 8)
    end as band
from {{ ref('judgments__int_seen_bounces') }} as seen
inner join {{ ref('judgments__int_evidence') }} as evidence
    on seen.query_id = evidence.query_id and seen.doc_id = evidence.doc_id
cross join site
where evidence.source = 'clicks'
