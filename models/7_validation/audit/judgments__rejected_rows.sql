-- The rows that were set aside, with enough to find them in the logs.
with rejected as (
    {% if has_click_log() %}
    {% for model in ['judgments__int_irregular_impressions']
        + ['judgments__int_unused_actions'] * (has_click_feed() or has_event_feed()) %}
    select
        unused.input,
        unused.outcome,
        nullif(unused.day, {{ undated() }}) as day,
        unused.request_id,
        unused.query_id,
        unused.doc_id,
        unused.detail
    from {{ ref(model) }} as unused
    where unused.is_record and unused.outcome <> 'used' and {{ is_recounted('unused.day') }}
    {{ 'union all' if not loop.last or has_whole_inputs() }}
    {% endfor %}
    {% endif %}
    {% if has_whole_inputs() %}
    select
        input,
        outcome,
        day,
        request_id,
        query_id,
        doc_id,
        detail
    from {{ ref('judgments__int_whole_input_rows') }}
    where outcome <> 'used'
    {% endif %}
),

days as (
    {{ ref_or_empty('judgments__days', has_click_log(), date='window_start') }}
),

answers as (
    {{ ref_or_empty('judgments__int_answers', has_input('retrievals'),
        date='day', boolean='is_in_window') }}
),

limits as (
    select
        (select min(days.window_start) from days) as clicks_from,
        min(nullif(answers.day, {{ undated() }})) as answers_from,
        (select count(*) > 0 from {{ ref('judgments__erasures') }}) as has_erasures
    from answers
    where answers.is_in_window
)

-- A detail quotes the raw line, with its text and user ids, in whatever spelling the file has.
select
    {{ as_text('rejected.input') }} as input,
    rejected.outcome as reason,
    rejected.day,
    rejected.request_id,
    rejected.query_id,
    rejected.doc_id,
    case
        when rejected.detail is null then null
        when limits.has_erasures then {{ withheld_detail() }}
        when rejected.input = 'retrievals' and rejected.day < limits.answers_from then null
        when rejected.input <> 'retrievals' and rejected.day < limits.clicks_from then null
        else rejected.detail
    end as detail
from rejected
cross join limits
