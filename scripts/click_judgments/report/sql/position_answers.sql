-- Whether position bias is removed from each source's grades, and by which rule.
-- The test on held-out queries says yes only if it is precise down to position 5, or to the end of
-- a shorter list: 10 results behind each step, and an interval within 1.5 times first place's rate.
with depths as (
    select source, least(max(position), 5) as depth
    from judgments__propensities
    where is_used
    group by source
),

rates as (
    select
        *,
        corrected_rate / corrected_ratio as first_rate,
        corrected_rate_low / first_rate as ratio_low,
        corrected_rate_high / first_rate as ratio_high,
        pairs >= 10 and ratio_low >= 1 / 1.5 and ratio_high <= 1.5 as is_precise
    from judgments__position_rates
    where position > 1
),

tests as (
    select
        source,
        arg_max(
            {'position': position, 'ratio': corrected_ratio, 'pairs': pairs},
            abs(ln(corrected_ratio))
        ) filter (not is_flat) as worst,
        arg_max(
            {'position': position, 'low': ratio_low, 'high': ratio_high}, position
        ) filter (position <= depth) as deepest,
        min(pairs) filter (position <= depth) as fewest_pairs,
        count(*) filter (position <= depth and is_precise) = max(depth) - 1 as is_passed
    from rates
    inner join depths using (source)
    group by source
),

-- A muted finding is a note, and still true.
findings as (
    select
        source,
        min(message) filter (
            name in ('users_stop', 'users_trust') and contains(message, 'not corrected')
        ) as uncorrected_habit,
        bool_or(starts_with(name, 'swaps_not_')) as has_doubtful_swaps
    from judgments__diagnostics
    group by source
),

ruled as (
    select
        *,
        case
            when choices.method = 'flat' then 'not_corrected'
            when worst is not null then 'test_failed'
            when uncorrected_habit is not null then 'habit_left'
            when is_passed then 'test_passed'
            when choices.pairing = 'none' then 'assumed'
            when choices.pairing = 'swaps' and has_doubtful_swaps then 'doubtful_swaps'
            when choices.pairing = 'swaps' and choices.mean_log_se <= 0.1 then 'randomised'
            when deepest is null then 'untested'
            else 'test_too_small'
        end as rule
    from judgments__int_curve_choices as choices
    left join depths using (source)
    left join tests using (source)
    left join findings using (source)
)

select
    *,
    case
        when rule in ('not_corrected', 'test_failed', 'habit_left') then 'No'
        when rule in ('test_passed', 'randomised') then 'Yes'
        else 'Cannot tell'
    end as answer
from ruled
