{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- Each well-examined pair's satisfied share of clicks, in the light of the pairs that are clicked
-- about as often (empirical Bayes). How common each of ten shares is in each band is fitted by five
-- rounds of EM, on up to 5,000 pairs. It takes 100 pairs with a known click to try.
with shares as (
    {% for tenth in range(10) %}
    select cast({{ tenth + 0.5 }} as {{ dialect().double }}) / 10 as share
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Past 50 clicks the likelihood would be narrower than the steps between those shares.
pairs as (
    select
        query_id,
        doc_id,
        band,
        known_satisfied / greatest(known_clicks, 1e-9) as own_share,
        least(known_clicks, 50) as trials,
        50 / greatest(known_clicks, 50) as pull,
        count(case when known_clicks > 0 then 1 end) over () as informative_pairs,
        row_number() over (order by query_id, {{ dialect().byte_order('doc_id') }}) as pair
    from {{ ref('judgments__int_known_clicks') }}
    where band is not null
),

likelihoods as (
    select
        pairs.pair,
        pairs.band,
        shares.share,
        exp(pairs.trials * (
            pairs.own_share * ln(shares.share) + (1 - pairs.own_share) * ln(1 - shares.share)
        )) as likelihood
    from pairs
    cross join shares
    where pairs.informative_pairs >= 100
),

round_0 as (
    select
        *,
        1 as frequency
    from likelihoods
    where pair <= 5000
),

{% for round in range(1, 6) %}
round_{{ round }} as (
    select
        pair,
        band,
        share,
        likelihood,
        0.05 + sum(chance) over (partition by band, share) as frequency
    from (
        select
            *,
            frequency * likelihood / sum(frequency * likelihood) over (partition by pair) as chance
        from round_{{ round - 1 }}
    ) as assigned
),

{% endfor %}
frequencies as (
    select
        band,
        share,
        round(1e6 * max(frequency)) / 1e6 as frequency
    from round_5
    group by band, share
),

posteriors as (
    select
        likelihoods.pair,
        sum(likelihoods.share * frequencies.frequency * likelihoods.likelihood)
        / sum(frequencies.frequency * likelihoods.likelihood) as share
    from likelihoods
    inner join frequencies using (band, share)
    group by likelihoods.pair
)

select
    pairs.query_id,
    pairs.doc_id,
    pairs.own_share + pairs.pull * (posteriors.share - pairs.own_share) as satisfied_share
from pairs
inner join posteriors on pairs.pair = posteriors.pair
