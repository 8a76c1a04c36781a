-- depends_on: {{ ref('judgments__propensities') }}
with position_counts as (
    select * from {{ ref('judgments__position_counts') }}
),

curves as (
    select * from {{ ref('judgments__curves') }}
),

choices as (
    select * from {{ ref('judgments__curve_choices') }}
),

used_curve as (
    select curves.*
    from curves
    inner join choices using (source, method, pairing)
)

select
    counts.source,
    counts.query_id,
    counts.doc_id,
    {% for name in ['impressions', 'clicks', 'satisfied_clicks', 'successes'] %}
    {{ total('counts.' ~ name) }} as {{ name }},
    {% endfor %}
    {{ dialect().round('sum(counts.impressions * used_curve.propensity)', 6) }} as examinations,
    {{ dialect().round('sum(counts.satisfied_clicks / used_curve.propensity)', 6) }} as weighted_clicks,
    {{ ratio('sum(counts.impressions * counts.position)', 'sum(counts.impressions)') }} as mean_position,
    cast({{ users_at_least('counts') }} as bigint) as users
from position_counts as counts
inner join used_curve using (source, segment, page_offset, position)
group by counts.source, counts.query_id, counts.doc_id
