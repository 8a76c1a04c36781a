-- One row per pair with enough evidence for a grade: its score as a share of its query's best, or
-- the reason that its grade is withheld all the same, and whether it is still shown.
{% set min_users, is_auto = setting('min_users'), setting('score') == 'auto' %}
with support as (
    select
        scores.*,
        queries.traffic_share,
        queries.lost_clicks,
        {{ ratio('queries.lost_clicks', 'queries.lost_clicks + queries.described_clicks') }}
            as lost_share,
        case
            -- A pair's masks fill up near 60 users; past 50 the query's count decides.
            when queries.users < {{ min_users }} or scores.pair_users < least({{ min_users }}, 50)
                then 'too_few_users'
            when scores.score is null then 'too_little_evidence'
            when scores.query is null then 'query_text_not_kept'
            when {{ is_placeholder_query('scores.query') }} and scores.source = 'clicks'
                then 'placeholder_query'
            when not {{ is_auto }} then null
            when queries.lacks_any_dwell then 'clocks_disagree'
            when scores.stray_successes >= 3 and 4 * scores.stray_successes >= scores.clicks
                then 'ids_differ'
        end as unsupported_reason
    from {{ ref('judgments__int_scores') }} as scores
    inner join {{ ref('judgments__int_query_totals') }} as queries using (source, query_id)
    where scores.evidence >= {{ setting('min_evidence') }} and not scores.is_asked_once
),

best_scores as (
    select
        source,
        query_id,
        max(score) as best_score
    from support
    where unsupported_reason is null
    group by source, query_id
    -- One document alone would be the best of its query, whatever it is.
    having count(*) >= {{ 2 if setting('min_evidence') > 0 else 1 }}
),

-- A query with only bad results is measured against what a query's best usually earns.
floors as (
    select
        source,
        {{ setting('weak_query_floor') }} * {{ dialect().median('best_score') }} as lowest_divisor
    from best_scores
    group by source
),

divisors as (
    select
        best_scores.source,
        best_scores.query_id,
        greatest(best_scores.best_score, floors.lowest_divisor) as divisor
    from best_scores
    inner join floors using (source)
),

shares as (
    select
        support.*,
        case
            when support.unsupported_reason is null and divisors.divisor is not null
                then coalesce(support.score / nullif(divisors.divisor, 0), 0)
        end as share_of_best,
        divisors.divisor
    from support
    left join divisors using (source, query_id)
),

-- Clicks that name no document shown may all be this one's. That is likely only if they are many,
-- or if it has next to none of its own, and it matters only if they would raise its grade.
bracketed as (
    select
        *,
        case
            when
                lost_clicks >= 5
                and (lost_share >= 0.1 or (lost_share >= 0.02 and 10 * clicks < lost_clicks))
                then
                    share_of_best + lost_clicks * (estimated_satisfied + 1) / (clicks + 1)
                    / nullif(examinations * divisor, 0)
        end as share_with_lost_clicks
    from shares
),

{% if has_click_log() %}
{% set supported_queries = "select query_id from best_scores where source = 'clicks'" %}
-- The rest, up to `absences`, finds the graded results that the site has stopped showing.
results as (
    select
        *,
        max(last_day) over (partition by query_id) as last_asked
    from {{ ref('judgments__int_evidence') }}
    where source = 'clicks' and last_day > {{ undated() }} and query_id in ({{ supported_queries }})
),

-- Each query's requests on each day, and up to and including it.
searches as (
    select
        {{ pooled_id('queries') }} as query_id,
        queries.day,
        sum(queries.requests) as that_day,
        sum(sum(queries.requests)) over (
            partition by {{ pooled_id('queries') }} order by queries.day
        ) as so_far
    from {{ ref('judgments__daily_queries') }} as queries
    {{ join_aliases('queries') }}
    where {{ pooled_id('queries') }} in ({{ supported_queries }})
    group by 1, 2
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
),

-- A result is absent if, at its old rate, it would have been shown five times since it last was.
-- It is `replaced` if the rest of its list went with it, as when every document gets a new id, and
-- else `dropped`, by a ranker or from stock.
absences as (
    select
        results.source,
        results.query_id,
        results.doc_id,
        case
            when
                results.impressions * (latest.so_far - went.so_far)
                >= 5 * (went.so_far - came.so_far + came.that_day)
                then case when renewals.day >= results.last_day then 'replaced' else 'dropped' end
        end as absence
    from results
    inner join renewals using (query_id)
    -- Inner joins could be reordered, to pair each of a query's days with every other first.
    {% for name, day in {'came': 'first_day', 'went': 'last_day', 'latest': 'last_asked'}.items() %}
    left join searches as {{ name }}
        on results.query_id = {{ name }}.query_id and results.{{ day }} = {{ name }}.day
    {% endfor %}
),

{% endif %}
withheld as (
    select
        *,
        coalesce(unsupported_reason, case
            when divisor is null then 'only_supported_document'
            when
                {{ is_auto }}
                and {{ grade_of('share_with_lost_clicks') }} > {{ grade_of('share_of_best') }}
                then 'ids_differ'
        end) as withheld_reason
    from bracketed
)

select
    withheld.*,
    -- The signals that human grades may weigh. Rates are per examination, under a square root,
    -- which evens out their noise. Where a result stood is never a signal.
    sqrt(estimate) as satisfied_rate,
    sqrt(clicks / examinations) as click_rate,
    coalesce(estimated_satisfied / nullif(clicks, 0), 0) as satisfied_share,
    sqrt(sole_clicks / examinations) as sole_click_rate,
    sqrt(successes / examinations) as success_rate,
    case
        when withheld_reason is null then {{ 'absence' if has_click_log() else as_text('null') }}
    end as absence
from withheld
{{ 'left join absences using (source, query_id, doc_id)' if has_click_log() }}
