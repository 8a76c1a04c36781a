{{ enabled_with('runs') }}
-- One row per run, source and outcome: the change that an A/B test against the baseline would see.
-- No rare pair has enough evidence for a grade, but all of them together have plenty for this sum.
with
-- The counts of a run that was refused, or whose grades were retracted, say nothing of a ranker.
sound_sources as (
    select source from {{ ref('judgments__int_decisions') }}
    where
        product = 'grades' and (
            (outcome = 'held' and hold_reason = 'nothing_to_publish')
            or (source, version) in (
                select distinct
                    labels.source,
                    labels.version
                from {{ ref('judgments__current') }} as labels
            )
        )
),

-- Queries are put in bands by their searches: 1, 2, 3 to 4, 5 to 8, and so on.
queries as (
    select
        *,
        sum(requests) over (partition by source, band) as band_requests,
        sum(traffic_share) over (partition by source, band) as band_share
    from (
        select
            *,
            floor(ln(2 * requests - 1) / ln(2)) as band
        from {{ ref('judgments__int_query_totals') }}
        inner join sound_sources using (source)
        where requests > 0
    ) as asked
),

-- A run covers a sample, so the covered queries of a band stand for all of the band's searches.
bands as (
    select
        run_id,
        source,
        outcome,
        curve,
        min(band_share) as traffic_share,
        {{ ratio('min(band_requests)', 'sum(requests)') }} as scale,
        count(*) * var_pop(requests * gain) as spread,
        sum(requests * requests * noise) as noise,
        coalesce(sum(requests * baseline_value) / nullif(sum(requests * baseline_seen), 0), 0)
            as usual_rate,
        -- What the run's finds earn, where they were shown. If those are few, this stays near the
        -- baseline's top three, of which a hundred imaginary results are added.
        (sum(find_rates) + 100 * coalesce(avg(baseline_top), 0)) / (sum(finds) + 100) as top_rate,
        {% for name in 'gain attention unseen baseline_attention raised lowered'.split() %}
        sum(requests * {{ name }}) as {{ name }},
        {% endfor %}
        sum(case when attention = 0 then requests else 0 end) as unanswered
    from {{ ref('judgments__int_query_forecasts') }}
    inner join queries using (source, query_id)
    group by run_id, source, outcome, curve, band
    -- Under ten queries cannot stand for their band, unless they are half of its searches.
    having count(*) >= 10 or 2 * sum(requests) >= min(band_requests)
),

-- A result that was never shown has no rate. Attention that the run gives to one is worth nothing
-- at worst, and `top_rate` at best. Attention that it takes from one was worth the usual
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
        sum(scale * unanswered) as unanswered,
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
        outcome,
        cast(min(unanswered) as bigint) as unanswered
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
        on <%traffic_share> of the searches.') }} || case
        when unanswered > 0 then ' The run has no result for about ' || unanswered || ' searches.'
        else ''
    end as message
from forecasts
