{{ config(materialized='ephemeral') }}
-- The verdicts on agreement, in words. Pairs that fail are never published. They fail their whole
-- source too, unless its grades have met the human grades on their own.
with verdicts as (
    select * from {{ ref('judgments__int_verdicts') }}
    where is_deciding
),

worth_saying as (
    select
        own.*,
        case when own.product = 'pairs' then 'pairs_' else '' end || own.reason as name,
        own.status = 'fail'
        and (own.product = 'grades' or grades.reason in ('no_human_grades', 'too_few_pairs'))
            as is_fatal
    from verdicts as own
    inner join verdicts as grades on own.source = grades.source and grades.product = 'grades'
    inner join {{ ref('judgments__int_proposals') }} as proposals
        on own.source = proposals.source and own.product = proposals.product
    where
        own.reason not in ('agrees', 'faulty_input')
        -- What is said of the grades is not said again of the pairs.
        and (own.product = 'grades' or (
            own.reason <> 'no_human_grades' and grades.status <> 'fail'
            and proposals.hold_reason is distinct from 'too_few_events'
            and not (own.status = 'unanchored' and own.reason = grades.reason)
        ))
)

select
    source,
    'human_agreement' as topic,
    name,
    case when is_fatal then 'fail' else 'warn' end as level,
    case name
        {% for name, text in {
            'no_human_grades': 'No human grades were given, so nothing checks these labels.',
            'too_few_pairs': 'Only <pairs> pairs have both our grade and a human one: too few to tell.',
            'too_few_queries': 'Too few queries have human grades to tell agreement from chance:
                <pairs> pairs come from only <queries>. Have pairs of more queries graded.',
            'anchor_lost': 'Earlier labels were checked against human grades, but only <pairs> pairs
                of <queries> queries can be compared now. Restore the grades, or set
                judgments__allow_unanchored: true.',
            'grades_match_nothing': 'No human grade is for a query and document that the log showed.
                Compare their ids, query text and context.',
            'no_better_than_chance': 'On <pairs> pairs of <queries> queries, the labels agree with human
                grades no better than chance.',
            'under_fail_threshold': 'Only <%figure> of labels are within one of the human grade,
                which is under judgments__agreement_fail.',
            'under_warn_threshold': 'Only <%figure> of labels are within one of the human grade,
                which is under judgments__agreement_warn.',
            'pairs_too_few_pairs': 'Only <pairs> preference pairs can be set against human grades: too
                few to tell.',
            'pairs_too_few_queries': 'Too few queries have human grades to tell the preference pairs
                from chance: <pairs> pairs come from only <queries>.',
            'pairs_anchor_lost': 'Earlier preference pairs were checked against human grades, but only
                <pairs> of <queries> queries can be now. Restore the grades, or set
                judgments__allow_unanchored: true.',
            'pairs_no_better_than_chance': 'Preference pairs are refused: on <pairs> of them,
                agreement with human grades is not shown to be better than chance.',
            'pairs_under_fail_threshold': 'Preference pairs are refused: they agree with human grades
                in only <%figure>, which is under judgments__pair_accuracy_fail.',
            'pairs_under_warn_threshold': 'Preference pairs agree with human grades in only <%figure>,
                which is under judgments__pair_accuracy_warn.',
        }.items() %}
        when '{{ name }}' then {{ message(text) }}
        {% endfor %}
    end as message
from worth_saying
union all
-- No data test reads this topic, since a baseline may lead by luck on a sound log.
select
    source,
    'baselines' as topic,
    labels || '_ahead' as name,
    'note' as level,
    baseline_lead as message
from {{ ref('judgments__agreement') }}
where is_gating and baseline_lead is not null
