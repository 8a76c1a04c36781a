{{ scratch(enabled=has_input('retrievals')) }}
-- One row per answer, gathered from its chunks, with whether it falls in the window.
{% set chunk = fast_hash('parent_id, chunk_id') %}
-- An id that is used for two questions makes two answers.
with gathered as (
    select
        answer_id,
        context,
        query as spelling,
        {{ normalised_query('query') }} as normalised_query,
        min(answered_at) as answered_at,
        {{ day_of('min(answered_at)') }} as day,
        coalesce({{ real_id('min(user_id)') }}, {{ real_id('min(session_id)') }}, answer_id)
            as asker,
        min(model) as model,
        min(prompt_template) as prompt_template,
        min(chunking_version) as chunking_version,
        min(query_type) as query_type,
        min(nullif(outcome, 'accepted')) as negative_outcome,
        min(position) as first_position,
        count(distinct {{ chunk }}) as chunks,
        count(distinct case when cited then {{ chunk }} end) as cited_chunks,
        count(original_position) > 0 as is_shuffled
    from {{ ref('judgments__stg_retrievals') }}
    where fault is null
    group by answer_id, context, query
),

volumes as (
    select
        day,
        count(*) as volume
    from gathered
    group by day
),

answer_window as (
    select
        last_day as log_end,
        {{ dialect().add_days(as_of_day() or 'last_day', 1 - setting('window_days')) }}
            as first_day,
        {{ as_of_day() or 'last_day' }} as last_day
    from ({{ log_end('volumes') }}) as ending
)

select
    gathered.*,
    {{ fast_hash('gathered.answer_id, gathered.context, gathered.spelling') }}
        as answer_key,
    {{ query_id('gathered.context', 'gathered.normalised_query') }} as query_id,
    coalesce(gathered.day > answer_window.log_end, false) as is_ahead,
    gathered.day = {{ undated() }}
    or gathered.day between answer_window.first_day and answer_window.last_day as is_in_window
from gathered
cross join answer_window
