{#- What judgments__daily_queries counts of how a query's clicks ended, and of their times and ids. -#}
{% macro habit_counters() %}
    {{ return('
        clicks_then_return clicks_then_click clicks_then_search clicks_in_tabs clicks_out_of_order
        clicks_across_clocks prompt_clicks lost_clicks
    '.split()) }}
{% endmacro %}


{#- The daily counts of the window. `pooled_id` is the query that a row counts for, after aliases. -#}
{% macro window_counts() -%}
    select counts.*, {{ pooled_id('counts') }} as pooled_id
    from {{ ref_in_view('judgments__daily_counts') }} as counts
    inner join {{ ref_in_view('judgments__days') }} as days using (day)
    {{ join_aliases('counts') }}
    where days.is_in_window
{%- endmacro %}


{#- Each query and document of some counts by place, with position divided out. Sums are rounded to
    six decimals, so that they do not depend on the order of their rows. -#}
{% macro evidence_of(counts) -%}
select
    counts.source,
    counts.query_id,
    counts.doc_id,
    {%- for name in ['impressions', 'clicks', 'satisfied_clicks', 'successes', 'impressions_to_last_click'] %}
    cast(sum(counts.{{ name }}) as bigint) as {{ name }},
    {%- endfor %}
    {#- Whatever the curve says, a result that is often clicked was looked at as often. #}
    round(1e6 * greatest(
        sum(counts.impressions * curve.propensity - counts.impressions_after_satisfied * curve.lost_propensity),
        case when sum(counts.clicks) >= 10 then sum(counts.clicks) end
    )) / 1e6 as examinations,
    round(1e6 * sum(counts.satisfied_clicks / (curve.propensity * curve.presence))) / 1e6 as weighted_clicks,
    round(1e6 * sum(counts.impressions * curve.trusted_clicks)) / 1e6 as trusted_clicks,
    {{ ratio('sum(counts.impressions * counts.position)', 'sum(counts.impressions)') }} as mean_position,
    cast({{ users_in('bit_or(counts.users_a)', 'bit_or(counts.users_b)') }} as bigint) as users,
    min(counts.first_day) as first_day,
    max(counts.last_day) as last_day
from {{ counts }} as counts
inner join {{ ref_in_view('judgments__int_used_curves') }} as curve
    using (source, segment, page_offset, position)
where counts.query_id is not null
group by counts.source, counts.query_id, counts.doc_id
{%- endmacro %}


{#- Each source's requests and clicks, by day of the window. -#}
{% macro traffic() -%}
{% if has_click_log() %}
{% do ref('judgments__counted_days') %}
select
    'clicks' as source,
    day,
    {%- for name in ['requests', 'clicks', 'clicks_with_dwell', 'satisfied_by_dwell', 'satisfied_by_no_return'] %}
    cast(sum(queries.{{ name }}) as bigint) as {{ name }},
    {%- endfor %}
    max(queries.last_shown_at) as last_shown_at
from {{ ref('judgments__daily_queries') }} as queries
inner join {{ ref('judgments__days') }} using (day)
where is_in_window
group by day
having sum(requests) > 0
{% endif %}
{{ union_of_sources() }}
{% if has_input('retrievals') %}
select
    'citations' as source,
    answers.day,
    count(distinct answers.answer_key) as requests,
    count(case when documents.is_cited then 1 end) as clicks,
    0 as clicks_with_dwell,
    0 as satisfied_by_dwell,
    0 as satisfied_by_no_return,
    max(answers.answered_at) as last_shown_at
from {{ ref('judgments__int_answers') }} as answers
inner join {{ ref('judgments__int_answer_docs') }} as documents using (answer_key)
where answers.outcome = 'used'
group by answers.day
{% endif %}
{%- endmacro %}
