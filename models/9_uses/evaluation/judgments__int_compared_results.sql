{{ enabled_with('runs') }}
-- Each result in the top k of a run or of the baseline, under each curve. Its `weight` is what one
-- grade point of it adds to the run's lead in nDCG: above 0 if the run ranks it higher than the
-- baseline does, below 0 if lower, and 0 at the same rank. An unjudged result has no gain, so it
-- gets three: a guess, the one that is worst for the run, and the one that is best for it.
{% set depth = setting('metric_depth') %}
with lists as (
    select * from {{ ref('judgments__int_rankings') }}
    where is_labelled and position <= {{ depth }}
),

baseline as (
    select
        query_id,
        doc_id,
        position
    from lists
    where run_id = {{ baseline_run() }}
),

-- `position` and `baseline_gain` are null for a label that the baseline does not have in its top k.
labels as (
    select
        *,
        case when baseline.position is not null then gate_labels.gain end as baseline_gain
    from {{ ref('judgments__int_gate_labels') }} as gate_labels
    left join baseline using (query_id, doc_id)
),

-- `unscored_gain` is the most that a result which the model did not score is likely to be worth:
-- the mean of the baseline's such results, raised to its 95% bound for a spread of one grade.
{% set unscored = 'case when model_score is null then baseline_gain end' %}
overall as (
    select
        curve,
        count(model_score) > 0 as has_model,
        coalesce({{ exact_mean('baseline_gain') }}, {{ exact_mean('gain') }}) as mean_gain,
        {{ exact_mean(unscored) }} + 1.65 / sqrt(nullif(count({{ unscored }}), 0)) as unscored_gain
    from labels
    group by curve
),

-- What the baseline's judged results are usually worth at each rank. A rank may have few, so five
-- imaginary results are added: average ones for `usual`, and worthless ones for `usual_low`.
{% set gains = exact_sum('coalesce(labels.gain, 0)') %}
usual_gains as (
    select
        curve,
        position,
        ({{ gains }} + 5 * min(overall.mean_gain)) / (count(labels.gain) + 5) as usual,
        {{ gains }} / (count(labels.gain) + 5) as usual_low,
        {{ exact_mean('labels.gain') }} as own_mean
    from overall
    cross join (select distinct position from lists) as ranks
    left join labels using (curve, position)
    group by curve, position
),

-- All runs share one ideal list, made of the labels and the baseline's unjudged results.
known_gains as (
    select
        curve,
        query_id,
        gain
    from labels
    union all
    select
        curve,
        query_id,
        usual_gains.usual as gain
    from baseline
    inner join usual_gains using (position)
    left join labels as own using (curve, query_id, doc_id)
    where own.gain is null and query_id in (select labels.query_id from labels)
),

ideals as (
    select
        curve,
        query_id,
        {{ dcg('place', 'place <= %d' % depth) }} as ideal
    from (
        select
            *,
            row_number() over (partition by curve, query_id order by gain desc) as place
        from known_gains
    ) as ordered
    group by curve, query_id
    having max(gain) > 0
),

places as (
    select
        run_id,
        query_id,
        doc_id,
        lists.position as own_rank,
        baseline.position as baseline_rank
    from baseline
    cross join ({{ scored_runs() }}) as runs
    full outer join lists using (run_id, query_id, doc_id)
),

-- `here` is the result's rank in the run, and `there` its rank in the baseline.
weighted as (
    select
        places.*,
        overall.*,
        labels.origin,
        labels.gain,
        labels.gain_se,
        labels.model_score,
        coalesce({{ discount('places.own_rank') }}, 0) / ideals.ideal as own_weight,
        coalesce({{ discount('places.baseline_rank') }}, 0) / ideals.ideal as baseline_weight,
        greatest(here.usual, here.own_mean) as usual_here,
        there.usual as usual_there,
        least(here.usual_low, there.usual_low) as usual_low,
        least(overall.unscored_gain / nullif(overall.mean_gain, 0), 1) as unscored_share
    from places
    inner join ideals using (query_id)
    inner join overall using (curve)
    left join labels
        on
            ideals.curve = labels.curve and places.query_id = labels.query_id
            and places.doc_id = labels.doc_id
            -- A result that is no longer shown may be gone, so a run is not blamed for lacking it.
            and (places.own_rank is not null or not labels.is_absent)
    left join usual_gains as here on ideals.curve = here.curve and places.own_rank = here.position
    left join usual_gains as there
        on ideals.curve = there.curve and places.baseline_rank = there.position
),

-- A new result is one that only the run has, and nobody has judged. It is guessed to be worth a
-- share of the usual gain. Without a model, that is how the run's judged results compare with the
-- baseline's. With one, it is half of the most that results which the model skipped may be worth.
guesses as (
    select
        run_id,
        curve,
        case
            when bool_or(has_model) then min(unscored_share) / 2
            else coalesce({{ ratio(exact_mean('gain'), 'min(mean_gain)') }}, 0.5)
        end as guessed_share
    from weighted
    where own_rank is not null
    group by run_id, curve
),

-- At best, and with no model to go by, a new result is a third of the way from the usual gain to 3.
bounded as (
    select
        *,
        case
            when weighted.has_model then weighted.unscored_share * weighted.usual_here
            else 1 + weighted.usual_here * 2 / 3
        end as new_at_best
    from weighted
    left join guesses using (run_id, curve)
)

-- Of the unjudged results, a new one is worth from 0 to about the usual gain at its rank, and one
-- that the run dropped from the usual gain down to half of it. One that moved up or down is worth
-- the usual gain at either of its ranks.
select
    *,
    own_weight - baseline_weight as weight,
    coalesce(gain, usual_there, least(guessed_share * usual_here, new_at_best)) as guessed_gain,
    coalesce(gain, case
        when baseline_rank is null then 0
        when own_rank is null then usual_there
        when own_rank < baseline_rank then usual_low
        else greatest(usual_here, usual_there)
    end) as worst_gain,
    coalesce(gain, case
        when baseline_rank is null then new_at_best
        when own_rank is null then usual_there / 2
        when own_rank < baseline_rank then greatest(usual_here, usual_there)
        else least(usual_here, usual_there)
    end) as best_gain
from bounded
