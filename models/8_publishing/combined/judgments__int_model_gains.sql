{{ enabled_with('model_scores') }}
-- The gain that a model's score of a query and document is worth, for each source. A model's scores
-- are cut into tenths (bins), and a bin is worth the mean gain of its labelled pairs: if those in
-- the top bin average 2.6, every score there is worth 2.6. So any scale of scores will do.
-- Of several models that scored a pair, the one that agrees best with the labels counts.
with placed as (
    -- `place` runs from 0 for a model's lowest score to 1 for its highest. Equal scores share one.
    select
        *,
        {{ as_double('rank() over (partition by model order by score) - 1
            + count(*) over (partition by model, score) / 2.0') }}
        / count(*) over (partition by model) as place
    from {{ ref('judgments__int_model_scores') }}
),

scores as (
    select
        *,
        floor(10 * place) as bin
    from placed
),

labelled as (
    select
        labels.source,
        scores.*,
        labels.curve,
        labels.curve_gain as grade
    from ({{ under_each_curve(ref('judgments__int_trusted_labels')) }}) as labels
    inner join scores using (query_id, doc_id)
),

-- The least-squares line of grade on place, through all labelled pairs.
fits as (
    select
        source,
        model,
        curve,
        {{ exact_mean('place') }} as place,
        {{ exact_mean('grade') }} as grade,
        {{ exact_covariance('place', 'place') }} as place_spread,
        {{ exact_covariance('grade', 'grade') }} as grade_spread,
        {{ exact_covariance('place', 'grade') }} as joint_spread
    from labelled
    group by source, model, curve
),

bins as (
    select
        model,
        bin,
        {{ exact_mean('place') }} as place
    from scores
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

-- Labels crowd where the live ranker looks, and some bins have few. So each bin also counts 20
-- imaginary pairs that lie on the line.
shrunk as (
    select
        source,
        model,
        curve,
        bin,
        coalesce(sums.pairs, 0) + 20 as weight,
        coalesce(sums.grades, 0) + 20 * least(greatest(
            fits.grade + fits.joint_spread / fits.place_spread * (bins.place - fits.place), 0
        ), 3) as grades,
        greatest(fits.grade_spread - power(fits.joint_spread, 2) / fits.place_spread, 0)
            as residual_spread
    from fits
    inner join bins using (model)
    left join sums using (source, model, curve, bin)
    where fits.place_spread > 1e-9
),

-- A higher score must not be worth less, so the means are made to rise (isotonic regression) by the
-- max-min formula. Take the mean of every stretch of bins that covers this one. Keep the lowest
-- for each first bin, and then the highest of those.
stretches as (
    select
        closing.*,
        opening.bin as first_bin,
        (sum(closing.grades) over so_far) / (sum(closing.weight) over so_far) as mean_grade
    from shrunk as opening
    inner join shrunk as closing using (source, model, curve)
    where closing.bin >= opening.bin
    window so_far as (partition by source, model, curve, opening.bin order by closing.bin)
),

lowest as (
    select
        *,
        round(1e6 * min(mean_grade) over (
            partition by source, model, curve, first_bin order by bin desc
        )) / 1e6 as gain
    from stretches
),

gains as (
    select
        source,
        model,
        bin,
        max(case when curve = 'used' then gain end) as gain,
        max(case when curve = 'flatter' then gain end) as gain_if_flatter,
        max(case when curve = 'steeper' then gain end) as gain_if_steeper,
        round(1e6 * sqrt(max(case when curve = 'used' then residual_spread / weight end))) / 1e6
            as gain_se
    from lowest
    group by source, model, bin
),

ranked as (
    select
        gains.*,
        scores.query_id,
        scores.context,
        scores.query,
        scores.doc_id,
        scores.score as model_score,
        row_number() over (
            partition by source, scores.query_id, scores.doc_id
            order by agreement.pairwise_accuracy desc, {{ dialect().byte_order('model') }} asc
        ) as choice
    from gains
    inner join {{ ref('judgments__model_agreement') }} as agreement using (source, model)
    inner join scores using (model, bin)
    where agreement.labels = 'combined' and agreement.is_used
)

select * from ranked
where choice = 1
