{{ config(enabled=has_input('human_grades')) }}
-- How well each kind of labels agrees with each set of human grades. Every figure is worked out on
-- all queries, and again with each query left out in turn: the spread of the latter gives its
-- standard error (the jackknife).
with cases as (
    select 0 as left_out
    union all
    select 1 as left_out
),

queries as (
    select
        query_agreement.*,
        cases.left_out
    from {{ ref('judgments__int_query_agreement') }} as query_agreement
    cross join cases
),

samples as (
    select
        source,
        anchor_set,
        labels,
        left_out,
        (sum(pairs) over same_labels) - left_out * pairs as pairs,
        (sum(exact_hits) over same_labels) - left_out * exact_hits as exact_hits,
        (sum(near_hits) over same_labels) - left_out * near_hits as near_hits,
        (sum(ours) over same_labels) - left_out * ours as ours,
        (sum(theirs) over same_labels) - left_out * theirs as theirs,
        (sum(ours_squared) over same_labels) - left_out * ours_squared as ours_squared,
        (sum(theirs_squared) over same_labels) - left_out * theirs_squared as theirs_squared,
        (sum(products) over same_labels) - left_out * products as products,
        (sum(preferences) over same_labels) - left_out * preferences as preferences,
        (sum(preference_hits) over same_labels) - left_out * preference_hits as preference_hits,
        (sum(mistakes) over same_labels) - left_out * mistakes as mistakes,
        (sum(mistake_hits) over same_labels) - left_out * mistake_hits as mistake_hits,
        (sum(well_ranked) over same_labels) - left_out * well_ranked as well_ranked,
        (sum(well_ranked_hits) over same_labels) - left_out * well_ranked_hits as well_ranked_hits
    from queries
    window same_labels as (partition by source, anchor_set, labels, left_out)
),

names as (
    {{ one_row_each('figure', [
        'exact', 'within_one', 'kappa', 'correlation', 'pairwise_accuracy', 'balanced_accuracy',
        'mistakes_caught',
    ]) }}
),

named as (
    select
        samples.*,
        names.figure
    from samples
    cross join names
),

figures as (
    select
        *,
        case figure
            when 'exact' then exact_hits / nullif(pairs, 0)
            when 'within_one' then near_hits / nullif(pairs, 0)
            when 'pairwise_accuracy' then preference_hits / nullif(preferences, 0)
            when 'mistakes_caught' then mistake_hits / nullif(mistakes, 0)
            -- Echoing the ranker earns 1 on the pairs that it has right and 0 on the others.
            when 'balanced_accuracy'
                then
                    (well_ranked_hits / nullif(well_ranked, 0) + mistake_hits / nullif(mistakes, 0))
                    / 2
            when 'kappa'
                then {{ kappa_from(
                    'pairs', 'ours', 'theirs', 'ours_squared + theirs_squared', 'products') }}
            when 'correlation'
                then (pairs * products - ours * theirs) / nullif(sqrt(
                    (pairs * ours_squared - ours * ours)
                    * (pairs * theirs_squared - theirs * theirs)
                ), 0)
        end as value,
        case
            when figure in ('exact', 'within_one') then pairs
            when figure = 'pairwise_accuracy' then preferences
            when figure = 'mistakes_caught' then mistakes
        end as trials
    from named
),

jackknifed as (
    select
        source,
        anchor_set,
        labels,
        figure,
        sum(left_out) as queries,
        max(pairs) as pairs,
        max(trials) as trials,
        max(case when left_out = 0 then value end) as value,
        case
            -- One query may hold all of the ranker's mistakes, and take this figure with it.
            when figure = 'balanced_accuracy' and count(value) < count(*) then null
            else round(
                1e14 * var_pop(case when left_out = 1 then value end)
                * (count(case when left_out = 1 then value end) - 1)
            ) / 1e14
        end as variance
    from figures
    group by source, anchor_set, labels, figure
),

-- A share counts as if it came from the number of independent trials that gives its variance.
sized as (
    select
        *,
        least(nullif(trials, 0), coalesce(value * (1 - value) / nullif(variance, 0), queries)) as n,
        {{ student_t('queries - 1') }} as t
    from jackknifed
),

-- Wilson's interval for a share, and the plain one for the others.
spans as (
    select
        *,
        case when trials is null then value else (value * n + t * t / 2) / (n + t * t) end
            as middle,
        case
            when trials is null then t * sqrt(variance)
            else t * sqrt(value * (1 - value) * n + t * t / 4) / (n + t * t)
        end as margin
    from sized
),

intervals as (
    select
        *,
        case
            when middle + margin is not null
                then greatest(middle - margin, case when figure = 'kappa' then -1 else 0 end)
        end as low,
        case when middle + margin is not null then least(middle + margin, 1) end as high
    from spans
)

select
    source,
    anchor_set,
    labels,
    cast(max(queries) as bigint) as queries,
    cast(max(pairs) as bigint) as pairs,
    max(case when figure = 'exact' then value end) as exact,
    max(case when figure = 'exact' then low end) as exact_low,
    max(case when figure = 'exact' then high end) as exact_high,
    max(case when figure = 'within_one' then value end) as within_one,
    max(case when figure = 'within_one' then low end) as within_one_low,
    max(case when figure = 'within_one' then high end) as within_one_high,
    max(case when figure = 'kappa' then value end) as kappa,
    max(case when figure = 'kappa' then low end) as kappa_low,
    max(case when figure = 'kappa' then high end) as kappa_high,
    max(case when figure = 'pairwise_accuracy' then value end) as pairwise_accuracy,
    max(case when figure = 'pairwise_accuracy' then low end) as pairwise_accuracy_low,
    max(case when figure = 'pairwise_accuracy' then high end) as pairwise_accuracy_high,
    max(case when figure = 'balanced_accuracy' then value end) as balanced_accuracy,
    max(case when figure = 'balanced_accuracy' then low end) as balanced_accuracy_low,
    max(case when figure = 'balanced_accuracy' then high end) as balanced_accuracy_high,
    max(case when figure = 'mistakes_caught' then value end) as mistakes_caught,
    max(case when figure = 'mistakes_caught' then low end) as mistakes_caught_low,
    max(case when figure = 'mistakes_caught' then high end) as mistakes_caught_high,
    -- One-sided at 1%: under shuffled grades the correlation has variance 1 / (pairs - 1).
    coalesce(max(case when figure = 'correlation' then value * sqrt(pairs - 1) end) > 2.326, false)
        as beats_shuffling
from intervals
group by source, anchor_set, labels
