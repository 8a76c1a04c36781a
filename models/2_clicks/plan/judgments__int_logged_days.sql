{{ config(enabled=has_click_log()) }}
-- How many rows each feed holds now, day by day.
with
-- Of a row that has a time, nothing else is read.
parts as (
    {% for feed, time in feeds().items() %}
    {{ 'union all' if not loop.first }}
    select
        '{{ feed }}' as feed,
        input,
        is_record,
        cast({{ time }} as date) as day,
        count(*) as row_count,
        min({{ time }}) as first_at,
        max({{ time }}) as last_at
    from {{ ref('judgments__stg_' ~ feed) }}
    where {{ time }} is not null
    group by 2, 3, 4
    union all
    select
        '{{ feed }}' as feed,
        logged.input,
        logged.is_record,
        {{ day_of('request_times.shown_at') }} as day,
        count(*) as row_count,
        null as first_at,
        null as last_at
    from {{ ref('judgments__stg_' ~ feed) }} as logged
    left join {{ ref('judgments__int_request_times') }} as request_times
        on logged.request_id = request_times.request_id and {{ feed != 'impressions' }}
    where logged.{{ time }} is null
    group by 2, 3, 4
    {% endfor %}
)

select
    feed,
    input,
    is_record,
    day,
    {{ total('row_count') }} as row_count,
    min(first_at) as first_at,
    max(last_at) as last_at
from parts
group by feed, input, is_record, day
