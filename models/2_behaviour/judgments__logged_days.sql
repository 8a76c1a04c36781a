with impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
),

request_times as (
    select * from {{ ref('judgments__request_times') }}
)

select
    'impressions' as feed,
    input,
    is_record,
    {{ day_of('shown_at') }} as day,
    count(*) as row_count,
    min(shown_at) as first_at
from impressions
group by 2, 3, 4
{% for feed, time in [('clicks', 'clicked_at'), ('events', 'occurred_at')] %}
union all
select
    '{{ feed }}' as feed,
    actions.input,
    actions.is_record,
    {{ day_of('coalesce(actions.' ~ time ~ ', request_times.shown_at)') }} as day,
    count(*) as row_count,
    cast(null as timestamp) as first_at
from {{ ref('judgments__stg_' ~ feed) }} as actions
left join request_times on actions.request_id = request_times.request_id
group by 2, 3, 4
{% endfor %}
