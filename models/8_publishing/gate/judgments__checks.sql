-- One row per thing that this run found wrong, in words. The gate and the data tests both read it.
-- Each topic is a CTE below, and has a data test of its name.
{% set verdict_words = {
    'no_human_grades': 'No human grades were given, so nothing checks or calibrates these labels.
        Have 200 pairs rated: `judgments queue --size 200`.',
    'too_few_pairs': 'Only <pairs> pairs have both our grade and a human one: too few to tell.',
    'too_few_queries': 'Too few queries have human grades to tell agreement from chance: <pairs>
        pairs come from only <queries>. Have pairs of more queries graded.',
    'anchor_lost': 'Earlier labels were checked against human grades, but only <pairs> pairs of
        <queries> queries can be compared now. Restore the grades, or set
        judgments__allow_unanchored: true.',
    'grades_match_nothing': 'No human grade is for a query and document that the log showed.
        Compare their ids, query text and context.',
    'no_better_than_chance': 'On <pairs> pairs of <queries> queries, the labels agree with human
        grades no better than chance.',
    'under_fail_threshold': 'Only <%figure> of labels are within one of the human grade, which is
        under judgments__agreement_fail.',
    'under_warn_threshold': 'Only <%figure> of labels are within one of the human grade, which is
        under judgments__agreement_warn.',
    'pairs_too_few_pairs': 'Only <pairs> preference pairs can be set against human grades: too few
        to tell.',
    'pairs_too_few_queries': 'Too few queries have human grades to tell the preference pairs from
        chance: <pairs> pairs come from only <queries>.',
    'pairs_anchor_lost': 'Earlier preference pairs were checked against human grades, but only
        <pairs> of <queries> queries can be now. Restore the grades, or set
        judgments__allow_unanchored: true.',
    'pairs_no_better_than_chance': 'Preference pairs are refused: on <pairs> of them, agreement
        with human grades is not shown to be better than chance.',
    'pairs_under_fail_threshold': 'Preference pairs are refused: they agree with human grades in
        only <%figure>, which is under judgments__pair_accuracy_fail.',
    'pairs_under_warn_threshold': 'Preference pairs agree with human grades in only <%figure>,
        which is under judgments__pair_accuracy_warn.',
} %}
with proposals as (
    select * from {{ ref('judgments__int_proposals') }}
    where product = 'grades'
),

-- Pairs that fail are never published. They fail their whole source too, unless its grades have met
-- the human grades on their own. What is said of the grades is not said again of the pairs.
verdicts as (
    select
        own.*,
        case when own.product = 'pairs' then 'pairs_' else '' end || own.reason as name,
        own.status = 'fail'
        and (own.product = 'grades' or grades.reason in ('no_human_grades', 'too_few_pairs'))
            as is_fatal
    from {{ ref('judgments__int_verdicts') }} as own
    inner join proposals as grades using (source)
    where
        own.is_deciding and own.reason not in ('agrees', 'faulty_input')
        and (own.product = 'grades' or (
            own.reason <> 'no_human_grades' and grades.verdict <> 'fail'
            and grades.hold_reason is distinct from 'too_few_events'
            and not (own.status = 'unanchored' and own.reason = grades.reason)
        ))
),

withheld as (
    select
        count(case when withheld_reason = 'clocks_disagree' then 1 end) as for_clocks,
        count(case when withheld_reason = 'ids_differ' then 1 end) as for_ids
    from {{ ref('judgments__int_support') }}
),

site as (
    select
        *,
        'clicks' as source,
        habits.clicks_in_tabs
        + case when habits.are_all_tabs then habits.clicks_then_click else 0 end as tabs
    from {{ ref('judgments__int_site_habits') }} as habits
    cross join withheld
),

sound_input as (
    select * from {{ ref('judgments__int_input_checks') }}
    union all
    select
        {{ finding('clocks_disagree', 'The clock of the clicks disagrees with that of the searches
            or the returns. Dwell across two clocks is unknown, and <for_clocks> pairs are withheld
            for lack of any other. Log all by one clock, or log dwell_seconds.') }}
    from site
    where for_clocks > 0 or clicks_out_of_order >= greatest(20, described_clicks / 10.0)
    union all
    select
        {{ finding('ids_differ', 'Ids differ between the feeds: clicks or successes name documents
            that were not shown, so <for_ids> pairs that they may belong to are withheld. Log the id
            that the list showed, or give each variant its parent_id in judgments__documents.') }}
    from site
    where for_ids > 0
    union all
    select
        {{ finding('tabs', '<tabs> of <described_clicks> clicks opened tabs, whose dwell cannot be
            known.' ~ (' They are estimated from the other clicks.' if setting('score') == 'auto'
            else ' judgments__score: auto would allow for that.'), 'note') }}
    from site
    where tabs >= 20 and 20 * tabs >= described_clicks
    union all
    select
        {{ finding('dwell_not_measured', 'Nearly every click that is not a bounce is one after which
            the user was not seen again, so dwell is hardly measured. Log return events or
            dwell_seconds.') }}
    from proposals
    where satisfied_by_no_return > 9 * satisfied_by_dwell
    union all
    select
        source,
        'ids_changed' as name,
        case when 10 * count(*) >= proposals.size then 'warn' else 'note' end as level,
        {{ message('<count(*)> of <size> grades are of results that were replaced along with the
            rest of their list, as when documents get new ids. Rankers and exports are not held to
            them. Human grades of the old ids say nothing about the new ones, so have those
            graded.') }} as message
    from proposals
    inner join {{ ref('judgments__int_support') }} as absences using (source)
    where absences.absence = 'replaced'
    group by source, proposals.size
),

position_curve as (
    {% for name, condition, text in [
        ('curve_assumed', "method = 'seed' and %s" % (setting('propensity_method') == 'auto'),
            'The position curve is assumed, not measured: <reason>'),
        ('curve_flat', "method = 'flat' and %s" % (setting('citation_curve') == 'auto'),
            'The curve is left flat, so position bias is not corrected: <reason>'),
        ('curve_not_converged', 'not converged', 'The <method> fit stopped short of converging.'),
    ] %}
    select
        {{ finding(name, text) }}
    from {{ ref('judgments__propensities') }}
    where is_used and {{ condition }}
    {{ 'union' if not loop.last }}
    {% endfor %}
),

enough_evidence as (
    select
        {{ finding('too_little_evidence', 'Too little evidence: <satisfied_clicks> usable <source>,
            and judgments__min_events asks for %s.' % setting('min_events'), 'hold') }}
    from proposals
    where hold_reason = 'too_few_events'
    union all
    select
        {{ finding('too_little_evidence', 'Too little evidence: none of <candidates> pairs was seen
            often enough, by enough users, for a grade. Preference pairs are gated on their own.',
            'hold') }}
    from proposals
    where hold_reason = 'nothing_to_publish'
),

human_agreement as (
    select
        source,
        name,
        case when is_fatal then 'fail' else 'warn' end as level,
        case name
            {% for name, text in verdict_words.items() %}
            when '{{ name }}' then {{ message(text) }}
            {% endfor %}
        end as message
    from verdicts
),

-- No data test reads this topic, since a baseline may lead by luck on a sound log.
baselines as (
    select
        source,
        labels || '_ahead' as name,
        'note' as level,
        baseline_lead as message
    from {{ ref('judgments__agreement') }}
    where is_gating and baseline_lead is not null
    union all
    select
        {{ finding('not_calibrated', 'The grades are not calibrated, for lack of ratings that fit.
            Have 200 more rated: `judgments queue --size 200`.', 'note') }}
    from proposals
    where calibration in ('too_few_human_grades', 'no_better_than_chance')
)

{% for topic in 'sound_input position_curve enough_evidence human_agreement baselines
    stable_labels'.split() %}
select
    source,
    case
        when {{ is_one_of('name', ordinary_habits()) }} then 'habits'
        else '{{ topic }}'
    end as topic,
    name,
    level,
    message
from {{ ref('judgments__int_alarms') if topic == 'stable_labels' else topic }}
{{ 'union all' if not loop.last }}
{% endfor %}
