-- Each graded result that its query no longer shows. It is `replaced` if the rest of its list went
-- with it, as when every document gets a new id, and else `dropped`, by a ranker or from stock.
with graded as (
    select
        query_id,
        doc_id
    from {{ ref('judgments__candidates') }}
    where source = 'clicks' and grade is not null
),

results as (
    select
        evidence.query_id,
        evidence.doc_id,
        evidence.impressions,
        evidence.first_day,
        evidence.last_day,
        max(evidence.last_day) over (partition by evidence.query_id) as last_asked
    from {{ ref('judgments__int_evidence') }} as evidence
    where
        evidence.source = 'clicks' and evidence.last_day > {{ undated() }}
        and evidence.query_id in (select graded.query_id from graded)
),

daily_queries as (
    {{ ref_or_empty('judgments__daily_queries', has_click_log(), date='day',
        bigint='query_id requests') }}
),

searches as (
    select
        {{ pooled_id('daily_queries') }} as query_id,
        daily_queries.day,
        sum(daily_queries.requests) as that_day,
        sum(sum(daily_queries.requests)) over (
            partition by {{ pooled_id('daily_queries') }} order by daily_queries.day
        ) as so_far
    from daily_queries
    {{ join_aliases('daily_queries') }}
    where {{ pooled_id('daily_queries') }} in (select graded.query_id from graded)
    group by {{ pooled_id('daily_queries') }}, daily_queries.day
),

-- At the rate at which it used to be shown, it would have been shown five times since.
missing as (
    select results.*
    from results
    inner join graded on results.query_id = graded.query_id and results.doc_id = graded.doc_id
    {% for name, day in {'came': 'first_day', 'went': 'last_day', 'latest': 'last_asked'}.items() %}
    inner join searches as {{ name }}
        on results.query_id = {{ name }}.query_id and results.{{ day }} = {{ name }}.day
    {% endfor %}
    where
        results.impressions * (latest.so_far - went.so_far)
        >= 5 * (went.so_far - came.so_far + came.that_day)
),

-- Three quarters of what the query shows now came on this day or later.
renewals as (
    select
        query_id,
        min(first_day) as day
    from (
        select
            *,
            cume_dist() over (partition by query_id order by first_day) as older_share
        from results
        where last_day = last_asked
    ) as present
    where older_share > 0.25
    group by query_id
)

select
    'clicks' as source,
    missing.query_id,
    missing.doc_id,
    {{ as_text("case when renewals.day >= missing.last_day then 'replaced' else 'dropped' end") }}
        as absence
from missing
inner join renewals on missing.query_id = renewals.query_id
