-- This run's preference pairs beside the gating human grades, with the gate's verdict.
select
    source,
    subject as kind,
    verdicts.anchor_set,
    verdicts.queries,
    verdicts.pairs,
    figures.accuracy,
    figures.accuracy_low,
    figures.accuracy_high,
    figures.position_only_accuracy,
    figures.mistakes_caught,
    verdicts.reason,
    verdicts.status
from {{ ref('judgments__int_verdicts') }} as verdicts
left join (
    {{ ref_or_empty('judgments__int_pair_figures', has_input('human_grades'),
        text='source subject',
        double='accuracy accuracy_low accuracy_high position_only_accuracy mistakes_caught') }}
) as figures using (source, subject)
where verdicts.product = 'pairs'
