-- The window's counts, by source, query, document and place.
--
-- Most of a long tail is queries that were asked once. Their results can get no grade, and say
-- nothing about position, since each was seen at one place only. So they are summed into one row
-- for each place, with no query and no document, and the totals still hold. A place is a segment,
-- page and position, together with the position that the ranker had chosen before any swap.
{% set counters = '
    impressions impressions_to_last_click impressions_after_satisfied impressions_after_click
    clicks satisfied_clicks successes clicks_after_click
'.split() %}
{% if has_click_log() %}
with listed_queries as (
    select query_id from {{ ref('judgments__int_query_totals') }}
    -- A query keeps its own rows if it was asked twice, or if one request could earn a grade.
    where source = 'clicks' and (requests > 1 or {{ setting('min_evidence') }} < 2)
    {% if has_input('human_grades') %}
    union
    select query_id from {{ ref('judgments__int_human_queries') }}
    {% endif %}
)

select
    'clicks' as source,
    listed_queries.query_id,
    case when listed_queries.query_id is not null then counts.doc_id end as doc_id,
    counts.segment,
    counts.page_offset,
    counts.position,
    counts.original_position,
    {% for name in counters %}
    {{ total('counts.' ~ name) }} as {{ name }},
    {% endfor %}
    {{ merged_users() }},
    min(counts.day) as first_day,
    max(counts.day) as last_day
from ({{ window_counts() }}) as counts
left join listed_queries on counts.pooled_id = listed_queries.query_id
group by 2, 3, 4, 5, 6, 7
{% endif %}
{{ union_of_sources() }}
{% if has_input('retrievals') %}
-- An agent is given the whole list, and a citation is a satisfied click.
select
    'citations' as source,
    {{ pooled_id('given') }} as query_id,
    given.doc_id,
    'all' as segment,
    0 as page_offset,
    given.position,
    given.original_position,
    {% for name in counters %}
    {{ count_where({
        'impressions': 'true', 'impressions_to_last_click': 'true',
        'clicks': 'given.is_cited', 'satisfied_clicks': 'given.is_cited',
    }.get(name, 'false')) }} as {{ name }},
    {% endfor %}
    {{ merged_users() }},
    cast(null as date) as first_day,
    cast(null as date) as last_day
from {{ ref('judgments__int_answer_docs') }} as given
inner join (
    select
        answer_key,
        {{ user_bits('user_hash') }}
    from {{ ref('judgments__int_answers') }}
) as askers using (answer_key)
{{ join_aliases('given') }}
where given.outcome = 'used'
group by 2, 3, 6, 7
{% endif %}
{{ stored_in_order('query_id') }}
