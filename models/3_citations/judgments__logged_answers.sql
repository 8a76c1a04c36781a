{{ config(materialized='ephemeral') }}
with retrievals as (
    select * from {{ ref('judgments__stg_retrievals') }}
    where fault is null
),

-- An id that is used for two questions makes two answers.
gathered as (
    select
        answer_id,
        context,
        query as spelling,
        {{ normalised_query('query') }} as normalised_query,
        min(answered_at) as answered_at,
        {{ day_of('min(answered_at)') }} as day,
        coalesce({{ real_id('min(user_id)') }}, {{ real_id('min(session_id)') }}, answer_id)
            as asker,
        {% for name in population_columns() + ['query_type'] %}
        min({{ name }}) as {{ name }},
        {% endfor %}
        min(nullif(outcome, 'accepted')) as negative_outcome,
        min(position) as first_position,
        count(distinct chunk_id) as chunks,
        count(distinct case when cited then chunk_id end) as cited_chunks,
        count(original_position) > 0 as is_shuffled
    from retrievals
    group by answer_id, context, query
),

dated_days as (
    select
        day,
        count(*) >= 0.05 * avg(count(*)) over () as is_busy
    from gathered
    where day > {{ undated() }}
    group by day
),

-- As with clicks, a few rows from a wrong clock must not move the end of the log years ahead.
log_end as (
    select {{ as_of_day() if setting('as_of') else 'dated_days.day' }} as day
    from dated_days
    where dated_days.day <= (
        select {{ dialect().add_days('max(busy.day)', 7) }} from dated_days as busy
        where busy.is_busy
    )
),

answer_window as (
    select
        {{ dialect().add_days('max(day)', 1 - setting('window_days')) }} as first_day,
        max(day) as last_day
    from log_end
)

select
    gathered.*,
    gathered.day = {{ undated() }}
    or gathered.day between answer_window.first_day and answer_window.last_day as is_in_window
from gathered
cross join answer_window
