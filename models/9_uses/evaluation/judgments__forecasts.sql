{{ config(enabled=has_input('runs')) }}
-- One row per run, source and outcome: the change that an A/B test against the baseline would see.
-- No rare pair has enough evidence for a grade, but all of them together have plenty for this sum.
with
-- A run covers a sample, so the covered queries of a band stand for all of the band's searches.
bands as (
    select
        run_id,
        source,
        outcome,
        curve,
        min(band_share) as traffic_share,
        {{ ratio('min(band_requests)', 'sum(requests)') }} as scale,
        count(*) * var_pop(gain) as spread,
        coalesce(sum(baseline_value) / nullif(sum(baseline_seen), 0), 0) as usual_rate,
        coalesce(sum(top_rates) / nullif(sum(top_results), 0), 0) as top_rate,
        {% for name in 'gain noise attention unseen baseline_attention raised lowered'.split() %}
        sum({{ name }}) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('judgments__int_query_forecasts') }}
    group by run_id, source, outcome, curve, band
    having count(*) >= 10 or 2 * sum(requests) >= min(band_requests)
),

-- A result that was never shown has no rate. Attention that the run gives to one is worth nothing
-- at worst, and what top results earn at best. Attention that it takes from one was worth the usual
-- rate at worst, and half of that at best. Chance is in the clicks, and in the draw of the queries.
totals as (
    select
        run_id,
        source,
        outcome,
        curve,
        sum(scale * baseline_attention * usual_rate) as value,
        sum(scale * (gain - lowered * usual_rate)) as worst,
        sum(scale * (gain + raised * top_rate - lowered * usual_rate / 2)) as best,
        1.96 * sqrt(sum(scale * (noise + (scale - 1) * spread))) as margin,
        sum(traffic_share) as traffic_share,
        coalesce(sum(scale * unseen) / nullif(sum(scale * attention), 0), 0) as unseen_share
    from bands
    group by run_id, source, outcome, curve
),

forecasts as (
    select
        {% for name, figure in {
            'change': "min(case when curve = 'used' then (worst + best) / 2 / value end)",
            'change_low': 'min((worst - margin) / value)',
            'change_high': 'max((best + margin) / value)',
            'traffic_share': 'min(traffic_share)',
            'unseen_share': "min(case when curve = 'used' then unseen_share end)",
        }.items() %}
        round({{ figure }} * 1e6) / 1e6 as {{ name }},
        {% endfor %}
        run_id,
        source,
        outcome
    from totals
    where value > 0
    group by run_id, source, outcome
)

select
    run_id,
    source,
    outcome,
    change,
    change_low,
    change_high,
    traffic_share,
    unseen_share,
    case
        when source = 'citations' then 'Citations'
        when outcome = 'successes' then 'Successes'
        else 'Satisfied clicks'
    end || ' ' || {{ message('are forecast to change by <+change> (<+change_low> to <+change_high>),
        on <%traffic_share> of the searches.') }} as message
from forecasts
