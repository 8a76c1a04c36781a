-- The rows that were set aside, with enough to find them in the logs.
with rejected as (
    {% if has_click_log() %}
    select
        input,
        outcome,
        nullif(day, {{ undated() }}) as day,
        request_id,
        query_id,
        doc_id,
        detail
    from {{ ref('judgments__int_irregular_rows') }}
    where is_record and outcome <> 'used' and {{ is_recounted('day') }}
    {{ 'union all' if has_whole_inputs() }}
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
)

-- A detail quotes the raw line, with its text and user ids, in whatever spelling the file has. So
-- it is withheld once anything has been erased, and dropped for the days before the window.
select
    input,
    outcome as reason,
    day,
    request_id,
    query_id,
    doc_id,
    case
        when detail is null then null
        when (select count(*) from {{ ref('judgments__erasures') }}) > 0
            then {{ withheld_detail() }}
        {% if has_input('retrievals') %}
        when input = 'retrievals' and day < (
            select min(nullif(answers.day, {{ undated() }}))
            from {{ ref('judgments__int_answers') }} as answers
            where answers.is_in_window
        ) then null
        {% endif %}
        {% if has_click_log() %}
        when input <> 'retrievals' and day < (
            select min(days.window_start) from {{ ref('judgments__days') }} as days
        ) then null
        {% endif %}
        else detail
    end as detail
from rejected
