{{ config(materialized='ephemeral') }}
-- Pairs that fail are never published. They fail their whole source too, unless its grades have
-- met the human grades on their own.
with pair_agreement as (
    select * from {{ ref('judgments__pair_agreement') }}
    where kind = 'all'
),

label_agreement as (
    select * from {{ ref('judgments__agreement') }}
    where labels = 'derived' and is_gating
),

proposals as (
    select * from {{ ref('judgments__proposals') }}
)

select
    own.source,
    'human_agreement' as topic,
    'pairs_' || own.reason as name,
    case
        when own.status = 'fail' and label_agreement.reason in ('no_human_grades', 'too_few_pairs')
            then 'fail'
        else 'warn'
    end as level,
    case own.reason
        {% for reason, text in {
            'too_few_pairs': 'Only <own.pairs> preference pairs can be set against human grades: too few
                to tell.',
            'too_few_queries': 'Too few queries have human grades to tell the preference pairs from
                chance: <own.pairs> pairs come from only <own.queries>.',
            'anchor_lost': 'Earlier preference pairs were checked against human grades, but only
                <own.pairs> of <own.queries> queries can be now. Restore the grades, or set
                judgments__allow_unanchored: true.',
            'no_better_than_chance': 'Preference pairs are refused: <own.pairs> of them agree with human
                grades no better than chance.',
            'under_fail_threshold': 'Preference pairs are refused: they agree with human grades in only
                <%own.accuracy>, which is under judgments__pair_accuracy_fail.',
            'under_warn_threshold': 'Preference pairs agree with human grades in only <%own.accuracy>,
                which is under judgments__pair_accuracy_warn.',
        }.items() %}
        when '{{ reason }}' then {{ message(text) }}
        {% endfor %}
    end as message
from pair_agreement as own
inner join label_agreement on own.source = label_agreement.source
inner join proposals on own.source = proposals.source
where
    own.reason not in ('agrees', 'no_human_grades')
    -- What the checks of the grades say already is not said twice.
    and label_agreement.status <> 'fail'
    and proposals.satisfied_clicks >= {{ setting('min_events') }}
    and not (own.status = 'unanchored' and own.reason = label_agreement.reason)
