{{ enabled_with('human_grades') }}
-- How well each kind of labels agrees with each set of human grades, with 95% intervals.
-- The pairs of one query err together, so the query is the unit. Every figure is worked out on all
-- queries, and again with each left out in turn, and that spread is its error (the jackknife).
with pointwise as (
    select
        source,
        anchor_set,
        labels,
        query_id,
        count(*) as pairs,
        count(case when not is_two_level then 1 end) as four_level_pairs,
        count(case when grade = human_grade then 1 end) as exact_hits,
        count(case when abs(grade - human_grade) <= 1 then 1 end) as near_hits,
        sum(grade) as ours,
        sum(human_grade) as theirs,
        sum(grade * grade) as ours_squared,
        sum(human_grade * human_grade) as theirs_squared,
        sum(grade * human_grade) as products
    from {{ ref('judgments__int_compared_labels') }}
    group by 1, 2, 3, 4
),

-- Two documents that humans graded differently earn 1 if the score agrees, and a half if it ties.
-- A mistake is such a pair that the logged ranker had the wrong way round.
{% set credit = '(sign(better.score - worse.score) + 1) / 2' %}
pairwise as (
    select
        source,
        anchor_set,
        labels,
        query_id,
        {% for name, sign in {'mistakes': '>', 'well_ranked': '<'}.items() %}
        count(case when better.mean_position {{ sign }} worse.mean_position then 1 end)
            as {{ name }},
        sum(case when better.mean_position {{ sign }} worse.mean_position then {{ credit }} end)
            as {{ name }}_hits,
        {% endfor %}
        count(*) as preferences,
        sum({{ credit }}) as preference_hits
    from {{ ref('judgments__int_compared_labels') }} as better
    inner join {{ ref('judgments__int_compared_labels') }} as worse
        using (source, anchor_set, labels, query_id)
    where better.human_grade > worse.human_grade
    group by 1, 2, 3, 4
),

-- Two rows per query: the sums of all queries (left_out = 0), and of all the others (1).
samples as (
    select
        {% for name in 'pairs four_level_pairs exact_hits near_hits ours theirs ours_squared
            theirs_squared products preferences preference_hits mistakes mistakes_hits well_ranked
            well_ranked_hits'.split() %}
        {% set own = as_double('coalesce(%s, 0)' % name) %}
        (sum({{ own }}) over same_labels) - cases.left_out * {{ own }} as {{ name }},
        {% endfor %}
        source,
        anchor_set,
        labels,
        cases.left_out
    from pointwise
    left join pairwise using (source, anchor_set, labels, query_id)
    cross join (values (0), (1)) as cases (left_out)
    window same_labels as (partition by source, anchor_set, labels, cases.left_out)
),

figures as (
    select
        *,
        case figure
            when 'exact' then exact_hits / nullif(pairs, 0)
            when 'within_one' then near_hits / nullif(four_level_pairs, 0)
            when 'pairwise_accuracy' then preference_hits / nullif(preferences, 0)
            when 'mistakes_caught' then mistakes_hits / nullif(mistakes, 0)
            -- Echoing the ranker earns 1 on the pairs that it has right and 0 on the others.
            when 'balanced_accuracy'
                then
                    well_ranked_hits / nullif(2 * well_ranked, 0)
                    + mistakes_hits / nullif(2 * mistakes, 0)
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
    from samples
    cross join ({{ one_row_each('figure', agreement_figures() + ['correlation']) }}) as names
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
    group by 1, 2, 3, 4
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
)

select
    source,
    anchor_set,
    labels as subject,
    cast(max(queries) as bigint) as queries,
    cast(max(pairs) as bigint) as pairs,
    {% for figure in agreement_figures() %}
    max(case when figure = '{{ figure }}' then value end) as {{ figure }},
    {% set has_interval = "figure = '%s' and middle + margin is not null" % figure %}
    max(case
        when {{ has_interval }} then greatest(middle - margin, {{ -1 if figure == 'kappa' else 0 }})
    end) as {{ figure }}_low,
    max(case when {{ has_interval }} then least(middle + margin, 1) end) as {{ figure }}_high,
    {% endfor %}
    -- One-sided at 1%: under shuffled grades the correlation has variance 1 / (pairs - 1).
    coalesce(max(case when figure = 'correlation' then value * sqrt(pairs - 1) end) > 2.326, false)
        as beats_shuffling
from spans
group by 1, 2, 3
