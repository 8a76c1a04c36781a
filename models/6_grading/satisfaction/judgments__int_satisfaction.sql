{{ config(enabled=has_click_log()) }}
-- One row per clicked pair: the `bounces` that the log shows, and its `known_clicks`, which are
-- those among which a bounce would have shown. `pooled_share` is the share of its clicks that
-- satisfied, in the light of the pairs that are clicked about as often (empirical Bayes). Where
-- there are too few of those, judgments__int_scores takes `imputed_satisfied`.
{% set seen_clicks = 'clicks_then_return + click_weight * clicks_then_click'
    ~ ' + search_weight * clicks_then_search + nothing_weight * clicks_then_nothing' %}
with clicked as (
    select
        counts.*,
        site.click_weight,
        site.nothing_weight,
        site.continuation,
        site.search_weight as usual_search_weight,
        -- The time until the next search means nothing across two clocks.
        case when queries.has_two_clocks then 0 else site.search_weight end as search_weight,
        -- Where users stop, a known end is itself a sign of a bounce. There, and on a day that was
        -- stored without the ends, the position's usual share stands in for the pair's own.
        counts.sole_clicks is null
        or (site.continuation is not null and queries.has_two_clocks is not true)
            as takes_usual_share
    from ({{ window_counts() }}) as counts
    cross join {{ ref('judgments__int_site_habits') }} as site
    left join {{ ref('judgments__int_query_totals') }} as queries
        on counts.pooled_id = queries.query_id and queries.has_two_clocks
    where counts.clicks > 0
),

-- Satisfied users who stop leave no trace, so a bounce is seen more often than the average click.
places as (
    select
        position,
        least(
            {{ ratio('sum(%s)' % seen_clicks.replace('search_w', 'usual_search_w'),
                'sum(clicks)') }}
            / greatest(coalesce(min(continuation), 1), 0.05), 1
        ) as seen_share,
        {{ ratio('sum(sole_clicks)', 'sum(clicks)') }} as sole_share
    from clicked
    where sole_clicks is not null
    group by position
),

sums as (
    select
        pooled_id as query_id,
        doc_id,
        {{ total('clicks') }} as clicks,
        {{ total('successes') }} as successes,
        {{ total('stray_successes') }} as stray_successes,
        cast(sum(coalesce(
            clicks_then_return - satisfied_then_return
            + case when click_weight > 0 then clicks_then_click - satisfied_then_click else 0 end
            + case
                when search_weight > 0 then clicks_then_search - satisfied_then_search else 0
            end,
            clicks - satisfied_clicks
        )) as bigint) as bounces,
        sum(case
            when takes_usual_share then clicks * coalesce(seen_share, 1) else {{ seen_clicks }}
        end) as seen_clicks,
        round(1e6 * sum(coalesce(sole_clicks, clicks * sole_share, 0))) / 1e6 as sole_clicks
    from clicked
    left join places using (position)
    group by pooled_id, doc_id
),

pairs as (
    select
        *,
        round(1e6 * greatest(seen_clicks, bounces)) / 1e6 as known_clicks
    from sums
),

site as (
    select
        sum(clicks) / sum(cast(
            impressions * propensity - impressions_after_satisfied * lost_propensity
            as decimal(28, 6)
        )) as click_rate
    from {{ ref('judgments__int_used_curves') }}
    where source = 'clicks'
),

-- A pair that was examined enough to expect five clicks is put in one of nine bands, from seldom
-- clicked to twice the usual rate. Past 50 clicks its likelihood would be narrower than the steps
-- between the ten shares that are tried.
banded as (
    select
        query_id,
        doc_id,
        least(floor(4 * pairs.clicks / (evidence.examinations * site.click_rate)), 8) as band,
        (pairs.known_clicks - pairs.bounces) / greatest(pairs.known_clicks, 1e-9) as own_share,
        least(pairs.known_clicks, 50) as trials,
        50 / greatest(pairs.known_clicks, 50) as pull,
        count(case when pairs.known_clicks > 0 then 1 end) over () as informative_pairs,
        row_number() over (order by query_id, {{ dialect().byte_order('doc_id') }}) as pair
    from pairs
    inner join {{ ref('judgments__int_evidence') }} as evidence using (query_id, doc_id)
    cross join site
    where evidence.source = 'clicks' and evidence.examinations * site.click_rate >= 5
),

shares as (
    {% for tenth in range(10) %}
    select {{ (tenth + 0.5) / 10 }}e0 as share {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- How common each share is in each band is fitted by five rounds of EM, on up to 5,000 pairs. It
-- takes 100 pairs with a known click to try.
likelihoods as (
    select
        banded.pair,
        banded.band,
        shares.share,
        exp(banded.trials * (
            banded.own_share * ln(shares.share) + (1 - banded.own_share) * ln(1 - shares.share)
        )) as likelihood
    from banded
    cross join shares
    where banded.informative_pairs >= 100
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
    pairs.*,
    banded.band,
    -- A known click counts as it was seen. The others count at the pair's share among its known
    -- clicks, pulled toward the site's as if by three more clicks. A success always satisfied.
    round(1e6 * greatest(
        known_clicks - bounces + (clicks - known_clicks)
        * (known_clicks - bounces + 3 * site_share) / (known_clicks + 3),
        successes
    )) / 1e6 as imputed_satisfied,
    banded.own_share + banded.pull * (posteriors.share - banded.own_share) as pooled_share
from pairs
cross join (
    select
        round(1e6 * (sum(known_clicks - bounces) + 1) / (sum(known_clicks) + 1)) / 1e6
            as site_share
    from pairs as every_pair  -- noqa: AL05
) as all_pairs
left join banded using (query_id, doc_id)
left join posteriors using (pair)
