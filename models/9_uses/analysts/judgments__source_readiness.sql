{{ view() }}
-- Whether each source has enough data to trust, and for what.
with pair_decisions as (
    select * from {{ ref_in_view('judgments__int_decisions') }}
    where product = 'pairs'
)

select
    source,
    decisions.satisfied_clicks as usable_events,
    (decisions.hold_reason is distinct from 'too_few_events') as has_enough_events,
    decisions.clicks >= {{ min_clicks_to_fit() }} as has_enough_for_curve,
    choices.method as curve_method,
    decisions.size as labels,
    decisions.status as label_status,
    coalesce(pair_decisions.size, 0) as pairs,
    pair_decisions.status as pair_status,
    case
        when decisions.outcome = 'refused' then 'nothing'
        when pair_decisions.outcome in ('published', 'unchanged')
            then case when decisions.outcome = 'held' then 'pairs' else 'grades_and_pairs' end
        when decisions.outcome <> 'held' then 'grades'
        else 'nothing'
    end as usable_for
from {{ ref_in_view('judgments__int_decisions') }} as decisions
left join {{ ref_in_view('judgments__int_curve_choices') }} as choices using (source)
left join pair_decisions using (source)
where decisions.product = 'grades'
