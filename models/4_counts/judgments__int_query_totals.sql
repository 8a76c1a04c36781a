-- One row per source and query: how often it was asked in the window, by at least how many users,
-- how its clicks ended, and whether their times can be believed. A stored day may lack those ends,
-- and null then means unknown, not none. So the `described_` figures, which every rate of them is
-- divided by, count only the days that have them.
{% set counters = {
    'requests': 'requests',
    'no_result_requests': 'no_result_requests',
    'described_requests': 'case when clicked_requests is not null then requests end',
    'described_clicks': 'case when clicks_then_return is not null then clicks end',
} %}
{% set names = counters | list + ['clicked_requests', 'satisfied_requests'] + habit_counters() %}
with
{% if has_click_log() %}
daily_queries as (
    select
        daily_queries.*,
        {{ pooled_id('daily_queries') }} as pooled_id,
        days.is_in_window
    from {{ ref('judgments__daily_queries') }} as daily_queries
    left join {{ ref('judgments__days') }} as days using (day)
    {{ join_aliases('daily_queries') }}
),

ever as (
    select
        pooled_id as query_id,
        {{ users_over_days() }} as users
    from daily_queries
    group by pooled_id
),

in_window as (
    select
        pooled_id as query_id,
        {% for name in names %}
        sum({{ counters.get(name, name) }}) as {{ name }},
        {% endfor %}
        {{ users_over_days() }} as users,
        {{ searchers_over_days() }} as searchers
    from daily_queries
    where is_in_window
    group by pooled_id
),

{% endif %}
totals as (
    {% if has_click_log() %}
    select
        'clicks' as source,
        ever.query_id,
        {% for name in names + ['users'] %}
        cast(coalesce(in_window.{{ name }}, 0) as bigint) as {{ name }},
        {% endfor %}
        cast(ever.users as bigint) as users_ever,
        -- With the users whose search found nothing.
        cast(coalesce(greatest(in_window.users, in_window.searchers), 0) as bigint) as searchers
    from ever
    left join in_window using (query_id)
    {% endif %}
    {{ union_of_sources() }}
    {% if has_input('retrievals') %}
    select
        'citations' as source,
        {{ pooled_id('answers') }} as query_id,
        {% for name in names %}
        {{ 'count(*)' if loop.first else 'cast(0 as bigint)' }} as {{ name }},
        {% endfor %}
        count(distinct answers.user_hash) as users,
        count(distinct answers.user_hash) as users_ever,
        count(distinct answers.user_hash) as searchers
    from {{ ref('judgments__int_answers') }} as answers
    {{ join_aliases('answers') }}
    where answers.outcome = 'used'
    group by 2
    {% endif %}
),

site as (
    select
        sum(clicks_out_of_order) >= 20 as is_in_doubt,
        {{ ratio('sum(clicks_out_of_order)', 'sum(described_clicks)') }} as out_of_order_share,
        {{ ratio('sum(prompt_clicks)', 'sum(described_clicks)') }} as prompt_share
    from totals
),

-- A click before its own search, or after the next, is a sign of two clocks that disagree. But some
-- users do go back to an earlier list. So such clicks must be many, or else hardly any click may
-- come within 20 seconds of its search. A query with few clicks leans on the site's shares.
{% set share = '(totals.{} + 10 * site.{}) / (totals.described_clicks + 10)'.format %}
{% set out_of_order_share = share('clicks_out_of_order', 'out_of_order_share') %}
timed as (
    select
        totals.*,
        site.is_in_doubt and totals.source = 'clicks' and (
            (
                {{ out_of_order_share }} >= 0.1
                and 7 * totals.clicks_out_of_order >= 3 * totals.clicks_then_search
            )
            or (
                {{ out_of_order_share }} >= 0.01
                and {{ share('prompt_clicks', 'prompt_share') }} < 0.05
            )
        ) as has_two_clocks
    from totals
    cross join site
)

select
    *,
    {{ ratio('requests', 'sum(requests) over (partition by source)') }} as traffic_share,
    -- The returns are by another clock too, or too few visits ended in a return or a click.
    (
        clicks_across_clocks >= 5 and 10 * clicks_across_clocks >= described_clicks
        and 20 * prompt_clicks < described_clicks
    )
    or (has_two_clocks and 10 * (clicks_then_return + clicks_then_click) < described_clicks)
        as lacks_any_dwell
from timed
