{{ enabled_with('model_scores') }}
-- How often each model orders two documents of a query as the labels do, and whether its scores
-- may stand in for missing labels. For that it must beat chance on all labels by a wide margin, and
-- on the human ones too if ten queries have them. The pairs that the review queue chose are hard
-- on purpose, so they do not count among the human ones.
with trusted as (
    select * from {{ ref('judgments__int_trusted_labels') }}
),

labels as (
    select
        source,
        source as labels,
        query_id,
        doc_id,
        grade
    from ({{ published_grades() }}) as published
    union all
    select
        source,
        labels,
        query_id,
        doc_id,
        grade
    from trusted
    cross join (values ('human'), ('combined')) as kinds (labels)  -- noqa: AL05
    where labels = 'combined' or (origin = 'human' and not is_chosen)
),

scored as (
    select * from labels
    inner join {{ ref('judgments__int_model_scores') }} using (query_id, doc_id)
),

by_query as (
    select
        source,
        model,
        labels,
        count(*) as pairs,
        {{ ratio('sum(sign(better.score - worse.score) + 1)', '2 * count(*)') }} as accuracy
    from scored as better
    inner join scored as worse using (source, model, labels, query_id)
    where better.grade > worse.grade
    group by source, model, labels, query_id
),

figures as (
    select
        source,
        model,
        labels,
        count(*) as queries,
        cast(sum(pairs) as bigint) as pairs,
        {{ exact_mean('accuracy') }} as accuracy,
        {{ margin_of_mean('accuracy') }} as margin
    from by_query
    group by source, model, labels
),

tested as (
    select
        *,
        {{ accuracy_interval() }},
        -- 1.5 times the 95% margin, so that a useless model seldom gets in by luck.
        bool_or(labels = 'combined' and queries >= 5 and accuracy - 1.5 * margin > 0.5)
            over same_model
        and not bool_or(labels = 'human' and queries >= 10 and accuracy - margin <= 0.5)
            over same_model as is_used
    from figures
    window same_model as (partition by source, model)
)

-- A model that shares too few pairs with the labels to be compared still gets a row.
select
    source,
    model,
    coalesce(tested.labels, 'combined') as labels,
    coalesce(tested.queries, 0) as queries,
    coalesce(tested.pairs, 0) as pairs,
    tested.accuracy as pairwise_accuracy,
    tested.accuracy_low as pairwise_accuracy_low,
    tested.accuracy_high as pairwise_accuracy_high,
    coalesce(tested.is_used, false) as is_used
from (select distinct source from trusted) as sources
cross join (select distinct model from {{ ref('judgments__int_model_scores') }}) as models
left join tested using (source, model)
