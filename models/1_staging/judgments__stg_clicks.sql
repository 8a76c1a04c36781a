-- depends_on: {{ ref('judgments__builds') }}
{{ staged('clicks', has_click_feed()) }}
-- One row per click read, from the clicks input and from UBI, under our names and types.
with logged as (
    {{ read_input(
        'clicks',
        'request_id id, doc_id id, clicked_at time, dwell_seconds seconds',
        required=['request_id', 'doc_id']
    ) }}
)

select
    'clicks' as input,
    true as is_record,
    *
from logged

{% if has_input('ubi') %}
union all

-- In the order of the columns above.
select
    'ubi' as input,
    true as is_record,
    query_id as request_id,
    doc_id,
    logged_at as clicked_at,
    dwell_seconds,
    fault,
    detail
from {{ ref('judgments__stg_ubi_records') }}
where record_type = 'click'
{% endif %}
