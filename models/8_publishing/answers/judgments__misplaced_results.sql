{{ config(materialized='view') }}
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
        row_number() over (partition by source, query_id order by best_position) as best_place
    from {{ ref('judgments__int_best_orders') }}
    where absence is null
),

-- The square root of a Poisson rate has the variance 1 / (4 * exposure), whatever the rate.
rates as (
    select
        *,
        sqrt(satisfied_rate * examinations / exposure) as root,
        1 / (4 * exposure) as variance
    from labels
),

inversions as (
    select
        better.source,
        better.query_id,
        better.doc_id as better_id,
        worse.doc_id as worse_id
    from rates as better
    inner join rates as worse on better.source = worse.source and better.query_id = worse.query_id
    where
        better.grade > worse.grade
        and better.mean_position > worse.mean_position + 0.5
        and better.root - worse.root > 3 * sqrt(better.variance + worse.variance)
),

votes as (
    select
        source,
        query_id,
        better_id as doc_id,
        1 as upward
    from inversions
    union all
    select
        source,
        query_id,
        worse_id as doc_id,
        -1 as upward
    from inversions
),

balances as (
    select
        source,
        query_id,
        doc_id,
        sum(upward) as upward
    from votes
    group by source, query_id, doc_id
),

misplaced as (
    select
        labels.*,
        balances.upward
    from labels
    inner join balances using (source, query_id, doc_id)
    where
        (
            balances.upward > 0 and labels.grade >= 2
            and labels.best_place < labels.mean_position - 0.5
        )
        or (
            balances.upward < 0 and labels.grade <= 1
            and labels.best_place > labels.mean_position + 0.5
        )
)

select
    source,
    query_id,
    context,
    query,
    doc_id,
    title,
    url,
    {{ as_text("case when upward > 0 then 'boost' else 'bury' end") }} as action,
    grade,
    mean_position,
    cast(best_place as integer) as suggested_position,
    impressions,
    cast(abs(upward) as integer) as passes
from ({{ with_titles('misplaced') }}) as titled
