{{ config(materialized='view') }}
-- The same pairs are graded again, with the whole curve at each end of its interval.
{% set ends = {'steep': -1.96, 'shallow': 1.96} %}
with graded as (
    select * from {{ for_view(ref('judgments__candidates')) }}
    where grade is not null
),

counts as (
    select * from {{ for_view(ref('judgments__int_position_counts')) }}
),

curve as (
    select * from {{ for_view(ref('judgments__int_used_curves')) }}
),

-- How much each pair's score grows when the curve moves.
factors as (
    select
        counts.query_id,
        counts.doc_id,
        {% for end, z in ends.items() %}
        {% set moved = 'exp(%s * coalesce(curve.log_se, 0))' % z %}
        {% if setting('score') == 'weighted_clicks' %}
        {% set term = 'counts.satisfied_clicks / (curve.propensity * curve.presence)' %}
        {{ ratio('sum(%s / %s)' % (term, moved), 'sum(%s)' % term) }}
        {% else %}
        {% set term = '(counts.impressions * curve.propensity'
            ~ ' - counts.impressions_after_satisfied * curve.lost_propensity)' %}
        {{ ratio('sum(%s)' % term, 'sum(%s * %s)' % (term, moved)) }}
        {% endif %}
            as {{ end }},
        {% endfor %}
        counts.source
    from counts
    inner join curve using (source, segment, page_offset, position)
    group by counts.source, counts.query_id, counts.doc_id
),

rescored as (
    select
        {% for end in ends %}
        graded.uncalibrated_score * case
            when {{ (setting('score') == 'ctr') | lower }} then 1
            when {{ (setting('score') == 'sdbn') | lower }} and graded.source = 'clicks' then 1
            else coalesce(factors.{{ end }}, 1)
        end as {{ end }},
        {% endfor %}
        graded.*
    from graded
    inner join factors using (source, query_id, doc_id)
),

best_scores as (
    select
        source,
        query_id,
        max(steep) as steep,
        max(shallow) as shallow
    from rescored
    group by source, query_id
),

floors as (
    select
        {% for end in ends %}
        {{ setting('weak_query_floor') }} * {{ dialect().median(end) }} as {{ end }},
        {% endfor %}
        source
    from best_scores
    group by source
),

shares as (
    select
        {% for end in ends %}
        coalesce(
            rescored.{{ end }} / nullif(greatest(best_scores.{{ end }}, floors.{{ end }}), 0), 0
        ) as {{ end }}_share,
        {% endfor %}
        rescored.*
    from rescored
    inner join best_scores using (source, query_id)
    inner join floors on rescored.source = floors.source
),

fit as (
    {{ used_calibration() }}
),

-- Of a calibrated score, the two shares do not grow with the rates, and the rest does so under
-- a square root.
parts as (
    select
        shares.*,
        fit.source is not null as is_calibrated,
        fit.cutoff_1,
        fit.cutoff_2,
        fit.cutoff_3,
        fit.share_of_best_weight,
        fit.intercept + fit.satisfied_share_weight
        * coalesce(shares.estimated_satisfied / nullif(shares.clicks, 0), 0) as fixed_part
    from shares
    left join fit on shares.source = fit.source
),

blended as (
    select
        {% for end in ends %}
        fixed_part + share_of_best_weight * {{ end }}_share
        + (score - fixed_part - share_of_best_weight * share_of_best)
        * sqrt(coalesce({{ end }} / nullif(uncalibrated_score, 0), 1)) as {{ end }}_score,
        {% endfor %}
        *
    from parts
),

regraded as (
    select
        source,
        query_id,
        context,
        query,
        doc_id,
        mean_position,
        {% for end in ends %}
        case
            when is_calibrated then {{ fitted_grade(end ~ '_score') }}
            else {{ grade_of(end ~ '_share') }}
        end as grade_if_{{ end }},
        {% endfor %}
        grade
    from blended
)

select * from regraded
where grade <> grade_if_steep or grade <> grade_if_shallow
