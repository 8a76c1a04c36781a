with days as (
    select * from {{ ref('judgments__days') }}
),

unused as (
    {% for table, query_id in [('irregular_impressions', 'query_id'), ('unused_actions', 'null')] %}
    select
        input,
        outcome,
        day,
        request_id,
        {{ query_id }} as query_id,
        doc_id,
        detail
    from {{ ref('judgments__' ~ table) }}
    where is_record and outcome <> 'used'
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

rejected as (
    select
        {{ as_text('unused.input') }} as input,
        unused.outcome as reason,
        nullif(unused.day, {{ undated() }}) as day,
        unused.request_id,
        unused.query_id,
        unused.doc_id,
        unused.detail
    from unused
    inner join days on unused.day = days.day and days.is_recounted
    union all
    select
        input,
        outcome as reason,
        cast(logged_at as date) as day,
        request_id,
        null as query_id,
        null as doc_id,
        detail
    from {{ ref('judgments__stg_unused_records') }}
    where outcome <> 'used'
    union all
    select
        input,
        fault as reason,
        null as day,
        null as request_id,
        null as query_id,
        doc_id,
        detail
    from {{ ref('judgments__stg_human_grades') }}
    where fault is not null
    union all
    select
        'human_grades' as input,
        'duplicate' as reason,
        null as day,
        null as request_id,
        query_id,
        doc_id,
        rater as detail
    from {{ ref('judgments__human_ratings') }}
    where is_duplicate
    union all
    select
        'retrievals' as input,
        outcome as reason,
        nullif(day, {{ undated() }}) as day,
        answer_id as request_id,
        query_id,
        chunk_id as doc_id,
        detail
    from {{ ref('judgments__answer_chunks') }}
    where outcome <> 'used'
    union all
    select
        input,
        reason,
        null as day,
        request_id,
        query_id,
        doc_id,
        detail
    from {{ ref('judgments__run_rejects') }}
),

windows as (
    select
        (select min(days.window_start) from days) as clicks_from,
        min(nullif(answers.day, {{ undated() }})) as answers_from,
        (select count(*) > 0 from {{ ref('judgments__erasures') }}) as has_erasures
    from {{ ref('judgments__answers') }} as answers
    where answers.is_in_window
)

-- A detail quotes the raw line, with its text and user ids, in whatever spelling the file has.
select
    rejected.input,
    rejected.reason,
    rejected.day,
    rejected.request_id,
    rejected.query_id,
    rejected.doc_id,
    case
        when rejected.detail is null then null
        when windows.has_erasures then {{ withheld_detail() }}
        when rejected.input = 'retrievals' and rejected.day < windows.answers_from then null
        when rejected.input <> 'retrievals' and rejected.day < windows.clicks_from then null
        else rejected.detail
    end as detail
from rejected
cross join windows
