{{ config(enabled=has_input('runs')) }}
-- Each result that a run or the baseline has in its top k, under each curve. Its `weight` is what a
-- grade point of it adds to the run's lead in nDCG, so one that both have at one rank has none.
-- An unjudged result gets a guess, and a gain each for the run's worst case and its best.
{% set depth = setting('metric_depth') %}
with labels as (
    select * from {{ ref('judgments__int_gate_labels') }}
),

usual_gains as (
    select * from {{ ref('judgments__int_usual_gains') }}
),

lists as (
    select * from {{ ref('judgments__int_rankings') }}
    where position <= {{ depth }}
),

runs as (
    {{ scored_runs() }}
),

places as (
    select
        run_id,
        query_id,
        doc_id,
        max(own_rank) as own_rank,
        max(baseline_rank) as baseline_rank
    from (
        select
            run_id,
            query_id,
            doc_id,
            position as own_rank,
            null as baseline_rank
        from lists
        union all
        select
            runs.run_id,
            lists.query_id,
            lists.doc_id,
            null as own_rank,
            lists.position as baseline_rank
        from lists
        cross join runs
        where lists.run_id = {{ baseline_run() }}
    ) as both_lists
    group by run_id, query_id, doc_id
),

-- The ideal list is the same for every run: the labels, and the baseline's unjudged results.
known_gains as (
    select
        curve,
        query_id,
        gain,
        1 as is_label
    from labels
    union all
    select
        usual_gains.curve,
        lists.query_id,
        usual_gains.usual as gain,
        0 as is_label
    from lists
    inner join usual_gains on lists.position = usual_gains.position
    where lists.run_id = {{ baseline_run() }} and not exists (
        select 1 from labels
        where labels.query_id = lists.query_id and labels.doc_id = lists.doc_id
    )
),

ideals as (
    select
        curve,
        query_id,
        {{ exact_sum('case when place <= %d then gain * %s end' % (depth, discount('place'))) }}
            as ideal
    from (
        select
            *,
            row_number() over (partition by curve, query_id order by gain desc) as place
        from known_gains
    ) as ordered
    group by curve, query_id
    having max(is_label) = 1 and max(gain) > 0
),

weighted as (
    select
        places.*,
        ideals.curve,
        labels.origin,
        labels.gain,
        labels.gain_se,
        labels.model_score,
        coalesce({{ discount('places.own_rank') }}, 0) / ideals.ideal as own_weight,
        coalesce({{ discount('places.baseline_rank') }}, 0) / ideals.ideal as baseline_weight,
        greatest(here.usual, here.own_mean) as usual_here,
        there.usual as usual_there,
        least(here.usual_low, there.usual_low) as usual_low,
        here.overall,
        here.has_model,
        here.hope
    from places
    inner join ideals on places.query_id = ideals.query_id
    left join labels
        on
            ideals.curve = labels.curve and places.query_id = labels.query_id
            and places.doc_id = labels.doc_id
            -- A result that is no longer shown may be gone, so a run cannot be blamed for lacking it.
            and (places.own_rank is not null or not labels.is_absent)
    left join usual_gains as here on ideals.curve = here.curve and places.own_rank = here.position
    left join usual_gains as there
        on ideals.curve = there.curve and places.baseline_rank = there.position
),

-- Without a model, the best guess at a run's unjudged results is how its judged ones compare with
-- the baseline's. What a model left out is more often poor.
prospects as (
    select
        run_id,
        curve,
        case
            when bool_or(has_model) then min(hope) / 2
            else coalesce({{ ratio(exact_mean('gain'), 'min(overall)') }}, 0.5)
        end as prospect
    from weighted
    where own_rank is not null
    group by run_id, curve
),

hoped as (
    select
        weighted.*,
        prospects.prospect,
        case
            when weighted.has_model then weighted.hope * weighted.usual_here
            else weighted.usual_here + (3 - weighted.usual_here) / 3
        end as new_at_best
    from weighted
    left join prospects using (run_id, curve)
)

-- A new result is worth from nothing to about the usual at its rank, and a dropped one from the
-- usual down to half of it. One that moved is worth the usual at either of its ranks.
select
    *,
    own_weight - baseline_weight as weight,
    coalesce(gain, usual_there, least(prospect * usual_here, new_at_best)) as guessed_gain,
    case
        when gain is not null then gain
        when baseline_rank is null then 0
        when own_rank is null then usual_there
        when own_rank < baseline_rank then usual_low
        else greatest(usual_here, usual_there)
    end as worst_gain,
    case
        when gain is not null then gain
        when baseline_rank is null then new_at_best
        when own_rank is null then usual_there / 2
        when own_rank < baseline_rank then greatest(usual_here, usual_there)
        else least(usual_here, usual_there)
    end as best_gain
from hoped
