-- Documents that draw at least the usual share of clicks, and surely satisfy under half as often.
with documents as (
    select
        doc_id,
        count(*) as queries,
        {{ total('clicks') }} as clicks,
        sum(satisfied_clicks) as satisfied_clicks,
        sum(examinations) as examinations
    from {{ ref('judgments__candidates') }}
    where source = 'clicks'
    group by doc_id
),

rates as (
    select
        *,
        clicks / examinations as appeal,
        sum(clicks) over () / sum(examinations) over () as usual_appeal,
        {{ ratio('satisfied_clicks', 'clicks') }} as satisfied_share,
        {{ ratio('sum(satisfied_clicks) over ()', 'sum(clicks) over ()') }} as usual_share
    from documents
)

select
    doc_id,
    queries,
    clicks,
    appeal,
    usual_appeal,
    satisfied_share,
    usual_share,
    clicks * usual_share - satisfied_clicks as wasted_clicks
from rates
where
    appeal >= usual_appeal
    and satisfied_share < usual_share / 2
    - 2.33 * sqrt(usual_share / 2 * (1 - usual_share / 2) / nullif(clicks, 0))
order by wasted_clicks desc, doc_id asc
