{{ config(enabled=has_input('human_grades')) }}
-- One row per baseline that agrees with a set of human grades better than our labels do, saying so
-- in words. Figures are compared as they are shown, with two decimals.
with figures as (
    select
        figures.source,
        figures.anchor_set,
        figures.labels,
        cast(case when not anchors.is_two_level then figures.within_one end as decimal(4, 2))
            as within_one,
        cast(figures.kappa as decimal(4, 2)) as kappa,
        cast(figures.pairwise_accuracy as decimal(4, 2)) as pairwise,
        cast(figures.balanced_accuracy as decimal(4, 2)) as balanced
    from {{ ref('judgments__int_agreement_figures') }} as figures
    inner join {{ ref('judgments__int_anchor_sets') }} as anchors using (source, anchor_set)
),

leads as (
    select
        theirs.source,
        theirs.anchor_set,
        theirs.labels,
        concat_ws(
            ', ',
            case
                when theirs.within_one > ours.within_one
                    then {{ message('within one <theirs.within_one> against <ours.within_one>') }}
            end,
            case
                when theirs.kappa > ours.kappa
                    then {{ message('kappa <theirs.kappa> against <ours.kappa>') }}
            end,
            case
                when theirs.pairwise > ours.pairwise
                    then {{ message('pairwise accuracy <theirs.pairwise>
                        against <ours.pairwise>') }}
            end,
            case
                when theirs.balanced > ours.balanced
                    then {{ message('balanced accuracy <theirs.balanced>
                        against <ours.balanced>') }}
            end
        ) as ahead_on
    from figures as theirs
    inner join figures as ours using (source, anchor_set)
    where ours.labels = 'derived' and theirs.labels not in ('uncalibrated', 'model')
)

select
    source,
    anchor_set,
    labels,
    case
        when labels = 'logged_rank' then 'The logged rank'
        when labels = 'constant' then 'One grade for everything'
        when source = 'citations' then 'The raw citation rate'
        else 'Raw click-through rate'
    end || ' is ahead of these labels in agreement with human grades: ' || ahead_on || '.'
        as message
from leads
where ahead_on <> ''
