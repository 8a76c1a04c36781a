-- Our labels and the baselines beside each set of human grades, with the gate's verdict.
-- With no human grades the rows are still there, to say `unanchored`, and their figures are null.
{% set columns = [] %}
{% for name in agreement_figures() %}
{% do columns.extend([name, name ~ '_low', name ~ '_high']) %}
{% endfor %}
with judged as (
    select *
    from {{ ref('judgments__int_verdicts') }} as verdicts
    left join (
        {{ ref_or_empty('judgments__int_agreement_figures', has_input('human_grades'),
            text='source anchor_set subject', double=columns | join(' ')) }}
    ) as figures using (source, anchor_set, subject)
    where verdicts.product = 'grades'
),

-- Where a baseline is ahead, as in "kappa 0.61 against 0.58". Figures are compared as they are
-- shown, with two decimals. One middling grade for all is often within one of people's, but can
-- choose no ranker, so that is no lead.
leads as (
    select
        *,
        concat_ws(
            ', ',
            {% for name in ['within_one', 'kappa', 'pairwise_accuracy', 'balanced_accuracy'] %}
            {% set theirs = 'cast(%s as decimal(4, 2))' % name %}
            {% set ours = "max(case when subject = 'derived' then %s end) over same_set" % theirs %}
            case
                when {{ theirs }} > {{ ours }} {{ "and subject != 'constant'" if loop.first }} then
                    {{ message('%s <%s> against <%s>' % (name.replace('_', ' '), theirs, ours)) }}
            end,
            {% endfor %}
            null
        ) as ahead_on
    from judged
    window same_set as (partition by source, anchor_set)
)

select
    source,
    subject as labels,
    anchor_set,
    is_gating,
    queries,
    pairs,
    {{ columns | join(', ') }},
    is_two_level,
    case
        when not has_enough_pairs or subject in ('uncalibrated', 'model') then null
        when subject = 'logged_rank' then 'The logged rank'
        when subject = 'constant' then 'One grade for everything'
        when source = 'citations' then 'The raw citation rate'
        else 'Raw click-through rate'
    end || ' is ahead of these labels in agreement with human grades: '
    || nullif(ahead_on, '') || '.' as baseline_lead,
    reason,
    status
from leads
