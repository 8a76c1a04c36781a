-- Our labels and the baselines beside each set of human grades, with the gate's verdict.
with verdicts as (
    select * from {{ ref('judgments__int_verdicts') }}
    where product = 'grades'
),

figures as (
    {{ ref_or_empty('judgments__int_agreement_figures', has_input('human_grades'),
        text='source anchor_set labels',
        double='exact exact_low exact_high within_one within_one_low within_one_high
            kappa kappa_low kappa_high pairwise_accuracy pairwise_accuracy_low
            pairwise_accuracy_high balanced_accuracy balanced_accuracy_low balanced_accuracy_high
            mistakes_caught mistakes_caught_low mistakes_caught_high') }}
),

leads as (
    {{ ref_or_empty('judgments__int_baseline_leads', has_input('human_grades'),
        text='source anchor_set labels message') }}
)

select
    verdicts.source,
    verdicts.subject as labels,
    verdicts.anchor_set,
    verdicts.is_gating,
    verdicts.queries,
    verdicts.pairs,
    figures.exact,
    figures.exact_low,
    figures.exact_high,
    case when not verdicts.is_two_level then figures.within_one end as within_one,
    case when not verdicts.is_two_level then figures.within_one_low end as within_one_low,
    case when not verdicts.is_two_level then figures.within_one_high end as within_one_high,
    figures.kappa,
    figures.kappa_low,
    figures.kappa_high,
    figures.pairwise_accuracy,
    figures.pairwise_accuracy_low,
    figures.pairwise_accuracy_high,
    figures.balanced_accuracy,
    figures.balanced_accuracy_low,
    figures.balanced_accuracy_high,
    figures.mistakes_caught,
    figures.mistakes_caught_low,
    figures.mistakes_caught_high,
    verdicts.is_two_level,
    case when verdicts.has_enough_pairs then leads.message end as baseline_lead,
    verdicts.reason,
    verdicts.status
from verdicts
left join figures
    on
        verdicts.source = figures.source and verdicts.anchor_set = figures.anchor_set
        and verdicts.subject = figures.labels
left join leads
    on
        verdicts.source = leads.source and verdicts.anchor_set = leads.anchor_set
        and verdicts.subject = leads.labels
