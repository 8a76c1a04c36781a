-- depends_on: {{ ref('judgments__counted_days') }}
{% set dwell_counts = [
    'clicks_with_dwell', 'satisfied_by_success', 'satisfied_by_dwell', 'satisfied_by_no_return',
    'satisfied_by_no_times',
] %}
with daily_queries as (
    select * from {{ ref('judgments__daily_queries') }}
),

days as (
    select * from {{ ref('judgments__days') }}
)

select
    {{ as_text("'clicks'") }} as source,
    daily_queries.day,
    {% for name in ['requests', 'clicks'] + dwell_counts %}
    {{ total('daily_queries.' ~ name) }} as {{ name }},
    {% endfor %}
    max(daily_queries.last_shown_at) as last_shown_at
from daily_queries
inner join days on daily_queries.day = days.day and days.is_in_window
group by daily_queries.day
union all
select
    'citations' as source,
    answers.day,
    count(distinct answers.answer_key) as requests,
    {{ count_where('answer_docs.is_cited') }} as clicks,
    {% for name in dwell_counts %}
    0 as {{ name }},
    {% endfor %}
    max(answers.answered_at) as last_shown_at
from {{ ref('judgments__answers') }} as answers
inner join {{ ref('judgments__answer_docs') }} as answer_docs
    on answers.answer_key = answer_docs.answer_key
where answers.outcome = 'used'
group by answers.day
