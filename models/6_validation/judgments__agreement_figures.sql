-- Each figure is worked out on all queries, and again with each query left out in turn: the
-- spread of the latter is its standard error (the jackknife).
{% set sums = [
    'pairs', 'exact_hits', 'near_hits', 'ours', 'theirs', 'ours_squared', 'theirs_squared',
    'products', 'preferences', 'preference_hits', 'mistakes', 'mistake_hits', 'well_ranked',
    'well_ranked_hits',
] %}
{% set shares = {
    'exact': ('exact_hits', 'pairs'),
    'within_one': ('near_hits', 'pairs'),
    'pairwise_accuracy': ('preference_hits', 'preferences'),
    'mistakes_caught': ('mistake_hits', 'mistakes'),
} %}
with queries as (
    select * from {{ ref('judgments__query_agreement') }}
),

samples as (
    {% for is_whole in [true, false] %}
    select
        source,
        anchor_set,
        labels,
        {% for name in sums %}
        {% if is_whole %}
        sum({{ name }}) as {{ name }},
        {% else %}
        sum({{ name }}) over (partition by source, anchor_set, labels) - {{ name }} as {{ name }},
        {% endif %}
        {% endfor %}
        {{ is_whole | lower }} as is_whole
    from queries
    {{ 'group by source, anchor_set, labels union all' if is_whole }}
    {% endfor %}
),

figures as (
    select
        *,
        {% for name, (hits, trials) in shares.items() %}
        {{ ratio(hits, trials) }} as {{ name }},
        {% endfor %}
        -- Echoing the ranker earns 1 on the pairs that it has right and 0 on the others.
        ({{ ratio('well_ranked_hits', 'well_ranked') }} + {{ ratio('mistake_hits', 'mistakes') }})
        / 2 as balanced_accuracy,
        -- Quadratic-weighted kappa: 1 - squared disagreement over that expected by chance.
        {{ ratio(
            '2 * (pairs * products - ours * theirs)',
            'pairs * (ours_squared + theirs_squared) - 2 * ours * theirs'
        ) }} as kappa,
        {{ ratio(
            'pairs * products - ours * theirs',
            'sqrt((pairs * ours_squared - ours * ours) * (pairs * theirs_squared - theirs * theirs))'
        ) }} as correlation
    from samples
),

spreads as (
    select
        source,
        anchor_set,
        labels,
        {% for name in shares | list + ['kappa', 'balanced_accuracy'] %}
        {{ dialect().round('var_pop(' ~ name ~ ') * (count(' ~ name ~ ') - 1)', 14) }}
            as {{ name }}_variance,
        {% endfor %}
        count(balanced_accuracy) = count(*) as is_always_balanced,
        count(*) as queries
    from figures
    where not is_whole
    group by source, anchor_set, labels
),

-- A share counts as if it came from the number of independent trials that gives its variance.
sized as (
    select
        figures.*,
        spreads.queries,
        spreads.kappa_variance,
        {% for name, (hits, trials) in shares.items() %}
        least(nullif({{ trials }}, 0), coalesce(
            {{ ratio(name ~ ' * (1 - ' ~ name ~ ')', name ~ '_variance') }}, spreads.queries
        )) as {{ name }}_trials,
        {% endfor %}
        -- One query left out may take all of the ranker's mistakes with it, and the figure too.
        case when spreads.is_always_balanced then spreads.balanced_accuracy_variance end
            as balanced_variance,
        {{ student_t('spreads.queries - 1') }} as t
    from figures
    inner join spreads using (source, anchor_set, labels)
    where figures.is_whole
)

select
    source,
    anchor_set,
    labels,
    queries,
    cast(pairs as bigint) as pairs,
    {% for name in shares %}
    {{ name }},
    {% for side, sign in [('low', '-'), ('high', '+')] %}
    -- Wilson's interval.
    (
        {{ name }} * {{ name }}_trials + t * t / 2
        {{ sign }} t * sqrt({{ name }} * (1 - {{ name }}) * {{ name }}_trials + t * t / 4)
    ) / ({{ name }}_trials + t * t) as {{ name }}_{{ side }},
    {% endfor %}
    {% endfor %}
    kappa,
    case when t * kappa_variance is not null then greatest(kappa - t * sqrt(kappa_variance), -1) end
        as kappa_low,
    case when t * kappa_variance is not null then least(kappa + t * sqrt(kappa_variance), 1) end
        as kappa_high,
    balanced_accuracy,
    case
        when t * balanced_variance is not null
            then greatest(balanced_accuracy - t * sqrt(balanced_variance), 0)
    end as balanced_accuracy_low,
    case
        when t * balanced_variance is not null
            then least(balanced_accuracy + t * sqrt(balanced_variance), 1)
    end as balanced_accuracy_high,
    -- One-sided at 1%: under shuffled grades the correlation has variance 1 / (pairs - 1).
    coalesce(correlation * sqrt(pairs - 1) > 2.326, false) as beats_shuffling,
    -- The pairs of one query err together, so the interval over queries must leave out 0 as well,
    -- even when it is shown with two decimals.
    coalesce(kappa - t * sqrt(kappa_variance) > 0.005, false) as holds_across_queries
from sized
