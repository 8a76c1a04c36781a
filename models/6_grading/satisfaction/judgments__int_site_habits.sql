-- One row: how the window's clicks ended, and so how well a bounce would show in this site's log.
-- A `weight` is the chance that a bounce is seen as one, when the visit ends in that way.
with totals as (
    select
        {% for name in habit_counters() %}
        {{ total(name) }} as {{ name }},
        {% endfor %}
        {{ total('described_clicks') }} as described_clicks
    from {{ ref('judgments__int_query_totals') }}
),

-- Where a site logs returns to the list, no return means that the user stayed. Where it does so
-- only partly, that proves nothing.
site as (
    select
        *,
        case
            -- Logged returns end most visits that have an end; from a fifth, some are logged.
            when clicks_then_return > clicks_then_click + clicks_then_search then 'yes'
            when 4 * clicks_then_return > clicks_then_click + clicks_then_search then 'partly'
            else 'no'
        end as returns_logged
    from totals
){{ ',' if has_click_log() }}

{% if has_click_log() %}
-- The time until the next search includes typing it, which hides many bounces. How many is read
-- from the visits that another click ended.
gaps as (
    select
        case
            when sum(clicks_then_click) >= 100 and sum(clicks_then_search) >= 100
                then
                    (1 - {{ ratio('sum(satisfied_then_search)', 'sum(clicks_then_search)') }})
                    / nullif(
                        1 - {{ ratio('sum(satisfied_then_click)', 'sum(clicks_then_click)') }}, 0
                    )
        end as bounce_ratio,
        sum(clicks_then_click) >= 100 and 20 * sum(satisfied_then_click) < sum(clicks_then_click)
            as has_no_long_gaps
    from ({{ window_counts() }}) as counts
    where clicks > 0
),

stopping as (
    select min(continuation) as continuation from {{ ref('judgments__stopping') }}
    where is_detected and {{ setting('correct_stopping') }}
)

-- The time until the next click includes reading the list, which hides about a tenth. If no gap is
-- long, although satisfied users do go on, the gaps are those between tabs.
select
    site.*,
    gaps.has_no_long_gaps and stopping.continuation is null as are_all_tabs,
    case
        when gaps.has_no_long_gaps and stopping.continuation is null then 0
        when site.returns_logged = 'no' then 0.9
        else 0
    end as click_weight,
    case
        when site.returns_logged = 'no' then 0.9 * least(coalesce(gaps.bounce_ratio, 1), 1) else 1
    end as search_weight,
    case when site.returns_logged = 'yes' then 1 else 0 end as nothing_weight,
    case when site.returns_logged <> 'yes' then stopping.continuation end as continuation
from site
cross join gaps
cross join stopping
{% else %}
select
    *,
    false as are_all_tabs
from site
{% endif %}
