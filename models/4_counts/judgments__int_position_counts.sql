-- The window's counts, by source, query, document and place: all that grading knows of the logs.
{% if has_click_log() %}
select
    {{ as_text("'clicks'") }} as source,
    {{ pooled_id('counts') }} as query_id,
    counts.doc_id,
    counts.segment,
    counts.page_offset,
    counts.position,
    counts.original_position,
    cast(sum(counts.impressions) as bigint) as impressions,
    cast(sum(counts.impressions_to_last_click) as bigint) as impressions_to_last_click,
    cast(sum(counts.impressions_after_satisfied) as bigint) as impressions_after_satisfied,
    cast(sum(counts.impressions_after_click) as bigint) as impressions_after_click,
    cast(sum(counts.clicks) as bigint) as clicks,
    cast(sum(counts.satisfied_clicks) as bigint) as satisfied_clicks,
    cast(sum(counts.successes) as bigint) as successes,
    cast(sum(counts.clicks_after_click) as bigint) as clicks_after_click,
    bit_or(counts.users_a) as user_mask_63,
    bit_or(counts.users_b) as user_mask_61,
    min(counts.day) as first_day,
    max(counts.day) as last_day
from {{ ref('judgments__daily_counts') }} as counts
inner join {{ ref('judgments__days') }} as days on counts.day = days.day and days.is_in_window
{{ join_aliases('counts') }}
group by 2, 3, 4, 5, 6, 7
{% endif %}
{{ union_of_sources() }}
{% if has_input('retrievals') %}
-- An agent is given the whole list, and a citation is a satisfied click.
select
    {{ as_text("'citations'") }} as source,
    {{ pooled_id('counts') }} as query_id,
    counts.doc_id,
    {{ as_text("'all'") }} as segment,
    0 as page_offset,
    counts.position,
    counts.original_position,
    cast(sum(counts.given) as bigint) as impressions,
    cast(sum(counts.given) as bigint) as impressions_to_last_click,
    cast(0 as bigint) as impressions_after_satisfied,
    cast(0 as bigint) as impressions_after_click,
    cast(sum(counts.citations) as bigint) as clicks,
    cast(sum(counts.citations) as bigint) as satisfied_clicks,
    cast(0 as bigint) as successes,
    cast(0 as bigint) as clicks_after_click,
    bit_or(counts.users_a) as user_mask_63,
    bit_or(counts.users_b) as user_mask_61,
    cast(null as date) as first_day,
    cast(null as date) as last_day
from {{ ref('judgments__int_citation_counts') }} as counts
{{ join_aliases('counts') }}
group by 2, 3, 6, 7
{% endif %}
{{ stored_in_order('query_id') }}
