{{ view() }}
-- The good results that surely belong higher, and the poor ones that surely belong lower.
-- What is no longer shown cannot be moved, and stands in no other result's way.
-- An assumed curve may overrate what stands low, so there a much flatter one has to agree.
with labels as (
    select
        *,
        case
            when is_curve_assumed then impressions * power(examinations / impressions, 0.25)
            else examinations
        end as exposure,
        satisfied_rate * examinations as satisfied,
        row_number() over (partition by source, query_id order by best_position) as best_place
    from ({{ best_orders() }}) as ordered
    where absence is null
),

-- A result gains a vote for each worse one that stands above it, and loses one for each better one
-- below it. Only a gap of three standard errors counts. The square root of a Poisson rate has the
-- variance 1 / (4 * exposure), whatever the rate.
balances as (
    select
        source,
        query_id,
        own.doc_id,
        sum(sign(own.grade - other.grade)) as upward
    from labels as own
    inner join labels as other using (source, query_id)
    where
        sign(own.grade - other.grade) * (own.mean_position - other.mean_position) > 0.5
        and sign(own.grade - other.grade)
        * (sqrt(own.satisfied / own.exposure) - sqrt(other.satisfied / other.exposure))
        > 3 * sqrt(0.25 / own.exposure + 0.25 / other.exposure)
    group by 1, 2, 3
),

misplaced as (
    select * from labels
    inner join balances using (source, query_id, doc_id)
)

select
    source,
    query_id,
    context,
    query,
    doc_id,
    title,
    url,
    case when upward > 0 then 'boost' else 'bury' end as action,
    grade,
    mean_position,
    cast(best_place as integer) as suggested_position,
    impressions,
    cast(abs(upward) as integer) as passes
from ({{ with_titles('misplaced') }}) as titled
where
    (upward > 0 and grade >= 2 and best_place < mean_position - 0.5)
    or (upward < 0 and grade <= 1 and best_place > mean_position + 0.5)
