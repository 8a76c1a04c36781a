{% set keys = ['query_id', 'doc_id', 'segment', 'page_offset', 'position', 'original_position'] %}
{#- Each count, with what stands for it among citations. An agent is given the whole list. -#}
{% set counts = {
    'impressions': 'given', 'impressions_to_last_click': 'given', 'impressions_after_satisfied': 0,
    'impressions_after_click': 0, 'clicks': 'citations', 'satisfied_clicks': 'citations',
    'successes': 0, 'clicks_after_click': 0,
} %}
with daily_counts as (
    select * from {{ ref('judgments__daily_counts') }}
),

days as (
    select * from {{ ref('judgments__days') }}
)

select
    {{ as_text("'clicks'") }} as source,
    daily_counts.{{ keys | join(', daily_counts.') }},
    {% for name in counts %}
    {{ total('daily_counts.' ~ name) }} as {{ name }},
    {% endfor %}
    {{ merged_users() }}
from daily_counts
inner join days on daily_counts.day = days.day and days.is_in_window
group by daily_counts.{{ keys | join(', daily_counts.') }}
union all
select
    'citations' as source,
    query_id,
    doc_id,
    'all' as segment,
    0 as page_offset,
    position,
    original_position,
    {% for name, value in counts.items() %}
    {{ value }} as {{ name }},
    {% endfor %}
    users_a,
    users_b
from {{ ref('judgments__citation_counts') }}
