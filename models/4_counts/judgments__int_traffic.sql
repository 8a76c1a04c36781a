{{ config(materialized='ephemeral') }}
-- Each source's requests and clicks by day of the window.
{% if has_click_log() %}
-- depends_on: {{ ref('judgments__counted_days') }}
select
    'clicks' as source,
    queries.day,
    cast(sum(queries.requests) as bigint) as requests,
    cast(sum(queries.clicks) as bigint) as clicks,
    cast(sum(queries.clicks_with_dwell) as bigint) as clicks_with_dwell,
    cast(sum(queries.satisfied_by_dwell) as bigint) as satisfied_by_dwell,
    cast(sum(queries.satisfied_by_no_return) as bigint) as satisfied_by_no_return,
    max(queries.last_shown_at) as last_shown_at
from {{ ref('judgments__daily_queries') }} as queries
inner join {{ ref('judgments__days') }} as days on queries.day = days.day and days.is_in_window
group by queries.day
having sum(queries.requests) > 0
{% endif %}
{{ union_of_sources() }}
{% if has_input('retrievals') %}
select
    'citations' as source,
    answers.day,
    count(distinct answers.answer_key) as requests,
    count(case when documents.is_cited then 1 end) as clicks,
    0 as clicks_with_dwell,
    0 as satisfied_by_dwell,
    0 as satisfied_by_no_return,
    max(answers.answered_at) as last_shown_at
from {{ ref('judgments__int_answers') }} as answers
inner join {{ ref('judgments__int_answer_docs') }} as documents
    on answers.answer_key = documents.answer_key
where answers.outcome = 'used'
group by answers.day
{% endif %}
