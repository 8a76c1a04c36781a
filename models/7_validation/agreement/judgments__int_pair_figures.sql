{{ config(enabled=has_input('human_grades')) }}
-- Pairs against the gating human grades, for each kind and for `all`, with the query as the unit.
-- The queue's random part has few documents of any one query, so beside it every sample counts.
with samples as (
    select * from (
        select
            *,
            bool_or(is_gating and anchor_set like '%-random') over (partition by source)
                as is_random_gating
        from {{ ref('judgments__int_human_labels') }}
    ) as marked
    where is_gating or (is_random_gating and anchor_set not like '%-chosen')
),

human_labels as (
    {{ newest_human_labels('samples') }}
),

graded as (
    select
        human_labels.source,
        human_labels.query_id,
        human_labels.doc_id,
        case
            when human_labels.is_two_level then 3 * human_labels.compared_grade
            else human_labels.grade
        end as grade,
        evidence.mean_position
    from human_labels
    inner join {{ ref('judgments__int_evidence') }} as evidence using (source, query_id, doc_id)
),

both_graded as (
    select
        pairs.*,
        preferred.grade as preferred_grade,
        other.grade as other_grade,
        sign(preferred.grade - other.grade) as verdict,
        sign(other.mean_position - preferred.mean_position) as logged_order
    from {{ ref('judgments__int_weighted_pairs') }} as pairs
    inner join graded as preferred
        on
            pairs.source = preferred.source and pairs.query_id = preferred.query_id
            and pairs.preferred_doc_id = preferred.doc_id
    inner join graded as other
        on
            pairs.source = other.source and pairs.query_id = other.query_id
            and pairs.other_doc_id = other.doc_id
),

scopes as (
    select 'all' as scope
    union all
    select null as scope
),

compared as (
    select
        both_graded.*,
        coalesce(scopes.scope, both_graded.kind) as scope
    from both_graded
    cross join scopes
),

by_query as (
    select
        source,
        scope,
        query_id,
        count(*) as pairs,
        {{ exact_sum('weight') }} as weight,
        {{ exact_sum('weight * (1 + verdict) / 2') }} as hits,
        {{ exact_sum('weight * (1 + verdict * logged_order) / 2') }} as position_hits,
        {{ exact_sum('case when verdict * logged_order < 0 then weight end') }} as mistakes,
        {{ exact_sum('case when verdict > 0 and logged_order < 0 then weight else 0 end') }}
            as mistake_hits
    from compared
    where verdict <> 0
    group by source, scope, query_id
),

totals as (
    select
        source,
        scope,
        count(*) as queries,
        {% for name, term in {
            'weight': 'weight', 'hits': 'hits', 'position_hits': 'position_hits',
            'mistakes': 'mistakes', 'mistake_hits': 'mistake_hits', 'hits_squared': 'hits * hits',
            'products': 'hits * weight', 'weight_squared': 'weight * weight',
        }.items() %}
        {{ exact_sum(term) }} as {{ name }},
        {% endfor %}
        {{ total('pairs') }} as pairs
    from by_query
    group by source, scope
),

sides as (
    {% for side, won in [('preferred', 'weight'), ('other', '-weight')] %}
    select
        source,
        scope,
        query_id,
        {{ side }}_doc_id as doc_id,
        {{ side }}_grade as grade,
        {{ won }} as won
    from compared
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Pairs share documents, so shuffling is tested on documents: does what one won, less what it
-- lost, go with its grade more than it would if a query's grades were shuffled?
balances as (
    select
        source,
        scope,
        query_id,
        grade,
        {{ exact_sum('won') }} as balance
    from sides
    group by source, scope, query_id, doc_id, grade
),

chance as (
    select
        source,
        scope,
        sum(documents) as documents,
        sum(statistic) > 2.326 * sqrt(sum(variance)) as beats_shuffling
    from (
        select
            source,
            scope,
            count(*) as documents,
            sum(balance * grade) as statistic,
            sum(balance * balance) * var_samp(grade) as variance
        from balances
        group by source, scope, query_id
        having min(grade) < max(grade)
    ) as queries
    group by source, scope
),

measured as (
    select
        totals.*,
        chance.documents,
        chance.beats_shuffling,
        totals.hits / nullif(totals.weight, 0) as accuracy
    from totals
    inner join chance on totals.source = chance.source and totals.scope = chance.scope
),

-- The standard error of a ratio of sums over queries, times Student's t.
margins as (
    select
        *,
        {{ student_t('queries - 1') }} * sqrt(
            queries
            * greatest(
                hits_squared - 2 * accuracy * products + accuracy * accuracy * weight_squared, 0
            )
            / nullif((queries - 1) * weight * weight, 0)
        ) as margin
    from measured
)

select
    source,
    scope as kind,
    queries,
    pairs,
    cast(documents as bigint) as documents,
    accuracy,
    case when margin >= 0 then greatest(accuracy - margin, 0) end as accuracy_low,
    case when margin >= 0 then least(accuracy + margin, 1) end as accuracy_high,
    position_hits / nullif(weight, 0) as position_only_accuracy,
    mistake_hits / nullif(mistakes, 0) as mistakes_caught,
    beats_shuffling
from margins
