-- depends_on: {{ ref('judgments__builds') }}
{{ staged('impressions', has_click_log()) }}
-- One row per result read, under our names and types. Nothing is dropped or merged here.
{% set columns %}
    request_id id, query text, query_hash hash, context id, doc_id id, position position,
    page_offset position, original_position position, display_probability number_or_null,
    clicked boolean, shown_at time, session_id id, user_id id, segment id, application id,
    query_type id, sort id, filters filters, shown long_text, device id, snippet_version id,
    ranker id, placement id, in_stock boolean, experiment id, team id
{% endset %}

with logged as (
    {{ read_input(
        'impressions', columns,
        required=['request_id', 'query or query_hash', 'doc_id', 'position'],
        reshape=unnest_shown
    ) }}
)

select
    'impressions' as input,
    request_id,
    coalesce(query, query_hash) as query,
    coalesce(context, 'all') as context,
    doc_id,
    position,
    coalesce(page_offset, 0) as page_offset,
    original_position,
    display_probability,
    clicked,
    shown_at,
    session_id,
    user_id,
    segment,
    application,
    query_type,
    sort,
    filters,
    -- Null for a result that the ranker chose, and that could be had.
    case
        when {{ is_one_of('lower(placement)', lowered('paid_placements')) }} then 'advert'
        when not in_stock then 'out_of_stock'
        when lower(placement) = 'pinned' then 'pinned'
    end as placement,
    experiment,
    ranker,
    team,
    true as is_record,
    -- A search that found nothing is a row with no result. A footer has no time and no user.
    case
        when position is not null then fault
        when
            fault = 'missing_doc_id'
            and (shown_at is not null or session_id is not null or user_id is not null)
            then 'no_results'
        else fault
    end as fault,
    detail
from logged

{% if has_input('ubi') %}
union all

-- That model has the columns above, in the same order.
select * from {{ ref('judgments__stg_ubi_showings') }}
{% endif %}
