-- depends_on: {{ ref('judgments__counted_days') }}
with daily_queries as (
    select * from {{ ref('judgments__daily_queries') }}
),

days as (
    select * from {{ ref('judgments__days') }}
)

select
    {{ as_text("'clicks'") }} as source,
    daily_queries.day,
    {% for name in [
        'requests', 'clicks', 'clicks_with_dwell', 'satisfied_by_success', 'satisfied_by_dwell',
        'satisfied_by_no_return', 'satisfied_by_no_times',
    ] %}
    {{ total('daily_queries.' ~ name) }} as {{ name }},
    {% endfor %}
    max(daily_queries.last_shown_at) as last_shown_at
from daily_queries
inner join days on daily_queries.day = days.day and days.is_in_window
group by daily_queries.day
