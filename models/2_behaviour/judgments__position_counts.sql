{% set keys = ['query_id', 'doc_id', 'segment', 'page_offset', 'position', 'original_position'] %}
with daily_counts as (
    select * from {{ ref('judgments__daily_counts') }}
),

days as (
    select * from {{ ref('judgments__days') }}
)

select
    {{ as_text("'clicks'") }} as source,
    daily_counts.{{ keys | join(', daily_counts.') }},
    {% for name in [
        'impressions', 'impressions_to_last_click', 'impressions_after_satisfied',
        'held_out_impressions', 'clicks', 'satisfied_clicks', 'successes',
        'clicks_after_satisfied', 'satisfied_after_satisfied', 'held_out_clicks',
    ] %}
    cast(sum(daily_counts.{{ name }}) as bigint) as {{ name }},
    {% endfor %}
    {{ merged_users('daily_counts') }}
from daily_counts
inner join days on daily_counts.day = days.day and days.is_in_window
group by daily_counts.{{ keys | join(', daily_counts.') }}
