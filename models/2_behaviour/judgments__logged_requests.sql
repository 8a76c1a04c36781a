-- depends_on: {{ ref('judgments__days') }}
{{ stop_on_stale_days() }}
with impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
)

select
    {{ request_key('impressions') }} as request_key,
    impressions.request_id,
    impressions.query,
    impressions.context,
    min(impressions.shown_at) as shown_at,
    {{ real_id('min(impressions.session_id)') }} as session_id,
    {{ real_id('min(impressions.user_id)') }} as user_id,
    min(impressions.segment) as segment,
    min(impressions.application) as application,
    min(impressions.query_type) as query_type,
    count(impressions.filters) > 0 as is_filtered,
    {{ count_where('not ' ~ is_one_of(
        "replace(lower(impressions.sort), ' ', '_')",
        setting('relevance_sorts') | map('string') | map('lower') | map('replace', ' ', '_')
    ) ~ ' and impressions.sort is not null') }} > 0 as is_resorted,
    cast(count(*) as integer) as row_count,
    min(impressions.position) as first_position,
    -- Page 2 starts at 1 again in some logs, and at 11 in others.
    coalesce(min(
        case when impressions.page_offset > 1 then impressions.position - impressions.page_offset end
    ) < 0, true) as counts_per_page,
    {{ dialect().may_repeat('impressions.doc_id') }} as may_repeat
from impressions
where impressions.fault is null and {{ is_read('impressions.shown_at') }}
group by
    impressions.request_id,
    impressions.query,
    impressions.context,
    {{ day_of('impressions.shown_at') }},
    1
