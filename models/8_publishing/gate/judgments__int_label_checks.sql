{{ config(materialized='ephemeral') }}
-- Findings about the evidence and the curve.
with proposals as (
    select * from {{ ref('judgments__int_proposals') }}
    where product = 'grades'
),

propensities as (
    select * from {{ ref('judgments__propensities') }}
    where is_used
)

select
    source,
    'enough_evidence' as topic,
    'too_little_evidence' as name,
    'hold' as level,
    case
        when hold_reason = 'too_few_events'
            then {{ message('Too little evidence: <satisfied_clicks> usable <source>, and
                judgments__min_events asks for ' ~ setting('min_events') ~ '.') }}
        else {{ message('Too little evidence: none of <candidates> pairs was seen often enough, by
            enough users, for a grade. Preference pairs are gated on their own.') }}
    end as message
from proposals
where hold_reason in ('too_few_events', 'nothing_to_publish')
union all
select
    source,
    'stable_labels' as topic,
    'retracted_labels' as name,
    'hold' as level,
    {{ message('These are the very grades of version <retracted_as>, which was retracted.') }}
        as message
from proposals
where hold_reason = 'retracted'
union all
select distinct
    source,
    'position_curve' as topic,
    'curve_assumed' as name,
    'warn' as level,
    {{ message('The position curve is assumed, not measured: <reason>') }} as message
from propensities
where method = 'seed' and {{ (setting('propensity_method') == 'auto') | lower }}
union all
select distinct
    source,
    'position_curve' as topic,
    'curve_flat' as name,
    'warn' as level,
    {{ message('The curve is left flat, so position bias is not corrected: <reason>') }} as message
from propensities
where method = 'flat' and {{ (setting('citation_curve') == 'auto') | lower }}
union all
select distinct
    source,
    'position_curve' as topic,
    'curve_not_converged' as name,
    'warn' as level,
    {{ message('The <method> fit stopped short of converging.') }} as message
from propensities
where not converged
union all
select
    proposals.source,
    'sound_input' as topic,
    'ids_changed' as name,
    case when 10 * count(*) >= proposals.size then 'warn' else 'note' end as level,
    {{ message('<count(*)> of <proposals.size> grades are of results that were replaced along with the
        rest of their list, as when documents get new ids. Rankers and exports are not held to
        them. Human grades of the old ids say nothing about the new ones, so have those graded.') }}
        as message
from proposals
inner join {{ ref('judgments__int_absences') }} as absences on proposals.source = absences.source
where absences.absence = 'replaced'
group by proposals.source, proposals.size
