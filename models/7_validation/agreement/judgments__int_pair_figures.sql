{{ enabled_with('human_grades') }}
-- How well the preference pairs agree with the gating human grades, for each kind and for `all`.
-- The review queue's random part has few documents of any one query, and so few pairs. When it
-- gates, the other sets count too, except those that the queue chose for being hard.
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

graded as (
    select
        source,
        query_id,
        doc_id,
        human_labels.scaled_grade as grade,
        evidence.mean_position
    from ({{ newest_human_labels('samples') }}) as human_labels
    inner join {{ ref('judgments__int_evidence') }} as evidence using (source, query_id, doc_id)
),

-- Each pair twice: under its own kind, and under `all`. `verdict` is 1 where humans agree with it
-- and -1 where they disagree, and `logged_order` says the same of the logged ranker.
compared as (
    select
        pairs.*,
        coalesce(subjects.subject, pairs.kind) as subject,
        preferred.grade as preferred_grade,
        other.grade as other_grade,
        sign(preferred.grade - other.grade) as verdict,
        sign(other.mean_position - preferred.mean_position) as logged_order
    from {{ ref('judgments__pairs') }} as pairs
    inner join graded as preferred
        on
            pairs.source = preferred.source and pairs.query_id = preferred.query_id
            and pairs.preferred_doc_id = preferred.doc_id
    inner join graded as other
        on
            pairs.source = other.source and pairs.query_id = other.query_id
            and pairs.other_doc_id = other.doc_id
    cross join (values ('all'), (null)) as subjects (subject)
),

by_query as (
    select
        source,
        subject,
        count(*) as pairs,
        {{ exact_sum('weight') }} as weight,
        {{ exact_sum('weight * (1 + verdict) / 2') }} as hits,
        {{ exact_sum('weight * (1 + verdict * logged_order) / 2') }} as position_hits,
        {{ exact_sum('case when verdict * logged_order < 0 then weight end') }} as mistakes,
        {{ exact_sum('case when verdict > 0 and logged_order < 0 then weight else 0 end') }}
            as mistake_hits
    from compared
    where verdict <> 0
    group by source, subject, query_id
),

-- A query's surplus is its hits, less what the overall accuracy would give it.
surpluses as (
    select
        *,
        hits - weight * sum(hits) over same_subject / nullif(sum(weight) over same_subject, 0)
            as surplus
    from by_query
    window same_subject as (partition by source, subject)
),

-- The interval is that of a ratio of two sums, with the query as the unit.
{% set weight = exact_sum('weight') %}
measured as (
    select
        source,
        subject,
        count(*) as queries,
        {{ total('pairs') }} as pairs,
        {{ ratio(exact_sum('hits'), weight) }} as accuracy,
        {{ ratio(exact_sum('position_hits'), weight) }} as position_only_accuracy,
        {{ ratio(exact_sum('mistake_hits'), exact_sum('mistakes')) }} as mistakes_caught,
        {{ margin_of_mean('surplus') }} * {{ ratio('count(*)', weight) }} as margin
    from surpluses
    group by source, subject
),

-- Pairs share documents, so chance is tested on documents. A balance is the weight that one won,
-- less what it lost. Do balances go with grades more than if each query's grades were shuffled?
balances as (
    select
        source,
        subject,
        query_id,
        case when side = 1 then preferred_grade else other_grade end as grade,
        {{ exact_sum('signs.side * weight') }} as balance
    from compared
    cross join (values (1), (-1)) as signs (side)
    group by 1, 2, 3, 4, case when side = 1 then preferred_doc_id else other_doc_id end
),

chance as (
    select
        source,
        subject,
        {{ total('documents') }} as documents,
        sum(statistic) > 2.326 * sqrt(sum(variance)) as beats_shuffling
    from (
        select
            source,
            subject,
            count(*) as documents,
            sum(balance * grade) as statistic,
            sum(balance * balance) * var_samp(grade) as variance
        from balances
        group by source, subject, query_id
        having min(grade) < max(grade)
    ) as queries
    group by source, subject
)

select
    *,
    {{ accuracy_interval() }}
from measured
inner join chance using (source, subject)
