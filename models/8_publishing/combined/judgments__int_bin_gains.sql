{{ config(materialized='ephemeral', enabled=has_input('model_scores')) }}
-- What a score in each tenth is worth: the mean grade of the labelled pairs there, under each
-- curve. Labels crowd where the live ranker looks, so a thin tenth leans on the straight line
-- through all of them, with the weight of 20 pairs. The means are then made to rise (isotonic
-- regression).
with curves as (
    {{ one_row_each('curve', ['used', 'flatter', 'steeper']) }}
),

labelled as (
    select
        labels.source,
        scores.model,
        curves.curve,
        scores.bin,
        scores.place,
        case curves.curve
            when 'used' then labels.gain
            when 'flatter' then labels.gain_if_flatter
            else labels.gain_if_steeper
        end as grade
    from {{ ref('judgments__int_trusted_labels') }} as labels
    inner join {{ ref('judgments__int_score_bins') }} as scores using (query_id, doc_id)
    cross join curves
),

moments as (
    select
        source,
        model,
        curve,
        {{ exact_mean('place') }} as place,
        {{ exact_mean('grade') }} as grade,
        {{ exact_mean('place * place') }} - power({{ exact_mean('place') }}, 2) as place_spread,
        {{ exact_mean('grade * grade') }} - power({{ exact_mean('grade') }}, 2) as grade_spread,
        {{ exact_mean('place * grade') }} - {{ exact_mean('place') }} * {{ exact_mean('grade') }}
            as joint_spread
    from labelled
    group by source, model, curve
),

bins as (
    select
        model,
        bin,
        {{ exact_mean('place') }} as place
    from {{ ref('judgments__int_score_bins') }}
    group by model, bin
),

sums as (
    select
        source,
        model,
        curve,
        bin,
        count(*) as pairs,
        {{ exact_sum('grade') }} as grades
    from labelled
    group by source, model, curve, bin
),

shrunk as (
    select
        moments.source,
        moments.model,
        moments.curve,
        bins.bin,
        coalesce(sums.pairs, 0) + 20 as weight,
        coalesce(sums.grades, 0) + 20 * least(greatest(
            moments.grade
            + moments.joint_spread / moments.place_spread * (bins.place - moments.place), 0
        ), 3) as grades,
        greatest(moments.grade_spread - power(moments.joint_spread, 2) / moments.place_spread, 0)
            as residual_spread
    from moments
    inner join bins on moments.model = bins.model
    left join sums
        on
            moments.source = sums.source and moments.model = sums.model
            and moments.curve = sums.curve and bins.bin = sums.bin
    where moments.place_spread > 1e-9
),

-- The rising fit at a bin is the highest, over stretches that start at or before it, of the lowest
-- mean of those that reach it.
stretches as (
    select
        opening.source,
        opening.model,
        opening.curve,
        opening.bin as first_bin,
        closing.bin,
        closing.weight,
        closing.residual_spread,
        (sum(closing.grades) over so_far) / (sum(closing.weight) over so_far) as mean_grade
    from shrunk as opening
    inner join shrunk as closing using (source, model, curve)
    where closing.bin >= opening.bin
    window so_far as (
        partition by opening.source, opening.model, opening.curve, opening.bin order by closing.bin
    )
),

lowest as (
    select
        *,
        min(mean_grade) over (partition by source, model, curve, first_bin order by bin desc)
            as gain
    from stretches
)

select
    source,
    model,
    bin,
    round(1e6 * max(case when curve = 'used' then gain end)) / 1e6 as gain,
    round(1e6 * max(case when curve = 'flatter' then gain end)) / 1e6 as gain_if_flatter,
    round(1e6 * max(case when curve = 'steeper' then gain end)) / 1e6 as gain_if_steeper,
    round(1e6 * sqrt(max(case when curve = 'used' then residual_spread / weight end))) / 1e6
        as gain_se
from lowest
group by source, model, bin
