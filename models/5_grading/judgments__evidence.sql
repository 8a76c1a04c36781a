-- depends_on: {{ ref('judgments__propensities') }}
with position_counts as (
    select * from {{ ref('judgments__position_counts') }}
),

used_curve as (
    select * from {{ ref('judgments__used_curves') }}
)

select
    counts.source,
    counts.query_id,
    counts.doc_id,
    {% for name in [
        'impressions', 'clicks', 'satisfied_clicks', 'successes', 'impressions_to_last_click',
    ] %}
    {{ total('counts.' ~ name) }} as {{ name }},
    {% endfor %}
    {% for name, term in {
        'examinations': 'counts.impressions * used_curve.propensity'
            ~ ' - counts.impressions_after_satisfied * used_curve.lost_propensity',
        'weighted_clicks': 'counts.satisfied_clicks / (used_curve.propensity * used_curve.presence)',
        'trusted_clicks': 'counts.impressions * used_curve.trusted_clicks',
    }.items() %}
    {{ dialect().round('sum(' ~ term ~ ')', 6) }} as {{ name }},
    {% endfor %}
    {{ ratio(total('counts.impressions * counts.position'), total('counts.impressions')) }}
        as mean_position,
    cast({{ users_at_least('counts') }} as bigint) as users
from position_counts as counts
inner join used_curve using (source, segment, page_offset, position)
group by counts.source, counts.query_id, counts.doc_id
