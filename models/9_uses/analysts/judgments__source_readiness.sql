{{ config(materialized='view') }}
-- Whether each source has enough data to trust, and for what.
with decisions as (
    select * from {{ for_view(ref('judgments__int_decisions')) }}
    where product = 'grades'
),

pair_decisions as (
    select * from {{ for_view(ref('judgments__int_decisions')) }}
    where product = 'pairs'
),

choices as (
    select * from {{ for_view(ref('judgments__int_curve_choices')) }}
)

select
    decisions.source,
    decisions.satisfied_clicks as usable_events,
    coalesce(decisions.hold_reason, '') <> 'too_few_events' as has_enough_events,
    decisions.clicks >= {{ min_clicks_to_fit() }} as has_enough_for_curve,
    choices.method as curve_method,
    decisions.size as labels,
    decisions.status as label_status,
    coalesce(pair_decisions.size, 0) as pairs,
    pair_decisions.status as pair_status,
    case
        when decisions.outcome = 'refused' then 'nothing'
        when decisions.outcome <> 'held' and pair_decisions.outcome in ('published', 'unchanged')
            then 'grades_and_pairs'
        when decisions.outcome <> 'held' then 'grades'
        when pair_decisions.outcome in ('published', 'unchanged') then 'pairs'
        else 'nothing'
    end as usable_for
from decisions
left join pair_decisions on decisions.source = pair_decisions.source
left join choices on decisions.source = choices.source
