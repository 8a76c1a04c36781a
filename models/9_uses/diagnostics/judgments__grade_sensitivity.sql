{{ view() }}
-- The grades that would change if the whole curve lay at either end of its 95% interval.
with graded as (
    select * from {{ ref_in_view('judgments__candidates') }}
    where grade is not null
),

-- How much each pair's score grows when the curve moves by `z` standard errors.
{% set moved = 'exp(z * coalesce(log_se, 0))' %}
factors as (
    select
        source,
        query_id,
        doc_id,
        ends.z,
        {% if setting('score') == 'weighted_clicks' %}
        {% set term = 'counts.satisfied_clicks / (curve.propensity * presence)' %}
        sum({{ term }} / {{ moved }}) / nullif(sum({{ term }}), 0)
        {% else %}
        {% set term = '(counts.impressions * curve.propensity
            - counts.impressions_after_satisfied * lost_propensity)' %}
        {{ ratio('sum(%s)' % term, 'sum(%s * %s)' % (term, moved)) }}
        {% endif %}
            as factor
    from {{ ref_in_view('judgments__int_position_counts') }} as counts
    inner join graded using (source, query_id, doc_id)
    inner join {{ ref_in_view('judgments__int_used_curves') }} as curve
        using (source, segment, page_offset, position)
    cross join (values (-1.96), (1.96)) as ends (z)
    group by 1, 2, 3, 4
),

rescored as (
    select
        *,
        graded.uncalibrated_score * case
            -- These scores use no curve.
            when '{{ setting('score') }}' in ('ctr', case when source = 'clicks' then 'sdbn' end)
                then 1
            else coalesce(factors.factor, 1)
        end as moved_score
    from graded
    inner join factors using (source, query_id, doc_id)
),

best_scores as (
    select
        source,
        z,
        query_id,
        max(moved_score) as best
    from rescored
    group by 1, 2, 3
),

floors as (
    select
        source,
        z,
        {{ setting('weak_query_floor') }} * {{ dialect().median('best') }} as least_best
    from best_scores
    group by 1, 2
),

shares as (
    select
        *,
        coalesce({{ ratio('moved_score', 'greatest(best, least_best)') }}, 0) as moved_share
    from rescored
    inner join best_scores using (source, z, query_id)
    inner join floors using (source, z)
),

-- Of a calibrated score, the two shares do not grow with the rates, and the rest does so under
-- a square root.
{% set fixed_part = '(intercept
    + satisfied_share_weight * coalesce(estimated_satisfied / nullif(clicks, 0), 0))' %}
regraded as (
    select
        *,
        case
            when fit.source is null then {{ grade_of('moved_share') }}
            else {{ fitted_grade('{0} + share_of_best_weight * moved_share
                + (score - {0} - share_of_best_weight * share_of_best)
                * sqrt(coalesce(moved_score / nullif(uncalibrated_score, 0), 1))'.format(fixed_part)
            ) }}
        end as moved_grade
    from shares
    left join ({{ used_calibration() }}) as fit using (source)
)

select
    source,
    query_id,
    context,
    query,
    doc_id,
    mean_position,
    max(case when z < 0 then moved_grade end) as grade_if_steep,
    max(case when z > 0 then moved_grade end) as grade_if_shallow,
    grade
from regraded
group by 1, 2, 3, 4, 5, 6, grade
having bool_or(moved_grade <> grade)
