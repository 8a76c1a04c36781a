{{ config(materialized='ephemeral') }}
-- Whether each query and document has enough behind it for a grade. Evidence is the satisfied
-- clicks that a good result would have earned from a pair's examinations. It adapts to the site,
-- and does not depend on the pair's own clicks.
{% set min_users = setting('min_users') %}
with scores as (
    select * from {{ ref('judgments__int_scores') }}
),

query_totals as (
    select * from {{ ref('judgments__int_query_totals') }}
),

query_texts as (
    select
        *,
        {{ is_placeholder_query('query') }} as is_placeholder
    from {{ ref('judgments__query_texts') }}
),

-- Successes are rarer than clicks, so grading on them takes more examinations.
hits as (
    select
        source,
        examinations,
        case
            when source = 'clicks' and '{{ setting("score") }}' = 'success' then successes
            else satisfied_clicks
        end as hits
    from {{ ref('judgments__int_evidence') }}
),

-- A good result is the one that a typical satisfied click lands on. Leaving that click out of
-- its pair's rate keeps a pair with one lucky click from raising the estimate.
good_results as (
    select
        source,
        least(
            round(1e6 * coalesce(sum(hits * (hits - 1) / examinations) / nullif(sum(hits), 0), 0))
            / 1e6,
            1
        ) as relevance
    from hits
    group by source
),

measured as (
    select
        scores.*,
        query_texts.context,
        query_texts.query,
        query_texts.query_type,
        query_texts.is_placeholder,
        habits.lacks_any_dwell,
        habits.lost_clicks,
        habits.lost_share,
        round(scores.examinations * good_results.relevance * 1e6) / 1e6 as evidence,
        query_totals.users as query_users,
        -- Each request that did not show the pair accounts for one user at most.
        greatest(scores.users, query_totals.users - (query_totals.requests - scores.impressions))
            as pair_users
    from scores
    inner join good_results on scores.source = good_results.source
    inner join query_totals
        on scores.source = query_totals.source and scores.query_id = query_totals.query_id
    left join query_texts on scores.query_id = query_texts.query_id
    left join {{ ref('judgments__int_query_habits') }} as habits
        on scores.source = habits.source and scores.query_id = habits.query_id
)

select
    *,
    case
        when evidence < {{ setting('min_evidence') }} then 'too_little_evidence'
        -- A pair's masks fill up near 60 users; past 50 the query's count decides.
        when query_users < {{ min_users }} or pair_users < least({{ min_users }}, 50)
            then 'too_few_users'
        when score is null then 'too_little_evidence'
        when query is null then 'query_text_not_kept'
        when is_placeholder and source = 'clicks' then 'placeholder_query'
        when '{{ setting("score") }}' <> 'auto' then null
        when lacks_any_dwell then 'clocks_disagree'
        when stray_successes >= 3 and 4 * stray_successes >= clicks then 'ids_differ'
    end as unsupported_reason
from measured
