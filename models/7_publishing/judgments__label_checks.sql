{{ config(materialized='ephemeral') }}
with agreement as (
    select * from {{ ref('judgments__agreement') }}
    where is_gating
),

proposals as (
    select * from {{ ref('judgments__proposals') }}
),

propensities as (
    select * from {{ ref('judgments__propensities') }}
    where is_used
)

select
    source,
    'human_agreement' as topic,
    reason as name,
    case when status = 'fail' then 'fail' else 'warn' end as level,
    case reason
        {% for reason, text in {
            'no_human_grades': 'No human grades were given, so nothing checks these labels.',
            'too_few_pairs': 'Only <pairs> pairs have both our grade and a human one: too few to tell.',
            'too_few_queries': 'Too few queries have human grades to tell agreement from chance:
                <pairs> pairs come from only <queries>. Have pairs of more queries graded.',
            'anchor_lost': 'Earlier labels were checked against human grades, but only <pairs> pairs
                of <queries> queries can be compared now. Restore the grades, or set judgments__allow_unanchored: true.',
            'grades_match_nothing': 'No human grade is for a query and document that the log showed.
                Compare their ids, query text and context.',
            'no_better_than_chance': 'On <pairs> pairs of <queries> queries, the labels agree with human
                grades no better than chance.',
            'under_fail_threshold': 'Only <%within_one> of labels are within one of the human grade,
                which is under judgments__agreement_fail.',
            'under_warn_threshold': 'Only <%within_one> of labels are within one of the human grade,
                which is under judgments__agreement_warn.',
        }.items() %}
        when '{{ reason }}' then {{ message(text) }}
        {% endfor %}
    end as message
from agreement
where labels = 'derived' and reason not in ('agrees', 'faulty_input')
union all
-- No data test reads this topic, since a baseline may lead by luck on a sound log.
select
    source,
    'baselines' as topic,
    labels || '_ahead' as name,
    'note' as level,
    baseline_lead as message
from agreement
where baseline_lead is not null
union all
select
    source,
    'enough_evidence' as topic,
    'too_little_evidence' as name,
    'hold' as level,
    case
        when satisfied_clicks < {{ setting('min_events') }}
            then {{ message('Too little evidence: <satisfied_clicks> usable <source>, and
                judgments__min_events asks for ' ~ setting('min_events') ~ '.') }}
        else {{ message('Too little evidence: none of <candidates> pairs was seen often enough, by
            enough users, for a grade. Preference pairs are gated on their own.') }}
    end as message
from proposals
where satisfied_clicks < {{ setting('min_events') }} or labels = 0
union all
select
    source,
    'stable_labels' as topic,
    'retracted_labels' as name,
    'hold' as level,
    {{ message('These are the very grades of version <retracted_as>, which was retracted.') }}
        as message
from proposals
where retracted_as is not null and not is_unchanged and not {{ setting('accept_changes') | lower }}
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
