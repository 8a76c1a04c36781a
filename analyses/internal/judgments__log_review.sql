{{ config(enabled=false) }}
-- What the logs can answer, and what to start logging: one row per source and question.
-- `judgments check` and `judgments report` render this, on DuckDB. dbt has no use for it.
with click_joins as (
    select
        sum(row_count) as logged,
        sum(if({{ is_faulty('outcome') }}, 0, row_count)) as joined
    from ({{ ref_or_empty('judgments__daily_audit', is_built('judgments__daily_audit'),
        text='feed outcome', bigint='row_count') }}) as audit
    where feed = 'clicks'
),

grade_joins as (
    select
        source,
        count(*) as given,
        count(impressions) as shown,
        count(grade) as graded
    from ({{ ref_or_empty('judgments__int_human_labels',
        is_built('judgments__int_human_labels'),
        text='source doc_id', bigint='query_id', boolean='is_gating') }}) as human_labels
    left join {{ ref('judgments__candidates') }} as candidates using (source, query_id, doc_id)
    where is_gating
    group by source
),

facts as (
    select
        *,
        (select sum(no_result_requests) from {{ ref('judgments__int_query_totals') }}) as empty,
        coalesce((
            select sum(impressions) from {{ ref('judgments__candidates') }}
            where grade is not null and source = decisions.source
        ) / nullif(decisions.impressions, 0), 0) as graded_traffic
    from {{ ref('judgments__int_decisions') }} as decisions
    left join (
        select source, method, pairing, reason as curve_reason
        from {{ ref('judgments__int_curve_choices') }}
    ) as curve_choices using (source)
    left join grade_joins using (source)
    cross join click_joins
    where product = 'grades'
)

select source, review.* from facts, lateral (values (
    1,
    'Do clicks join to impressions?',
    case
        when logged > 0 then {{ message('<joined> of <logged> clicks do.') }}
        when clicks > 0
            then {{ message('<clicks> clicks are marked on the impressions themselves.') }}
        else 'No clicks were read.'
    end,
    case
        when joined < 0.95 * logged or clicks = 0
            then 'Every click, with the request_id and doc_id that its impression has.'
    end
), (
    2,
    'Can dwell be measured?',
    case
        when clicks_with_dwell = 0 then 'No, so every click counts as satisfied.'
        when returns_logged = 'yes'
            then {{ message('For <clicks_with_dwell> of <clicks> clicked results. Returns are
                logged, so a click with none counts as satisfied.') }}
        else {{ message('For <clicks_with_dwell> of <clicks> clicked results, and only roughly,
            since returns to the list are mostly not logged.') }}
    end,
    case
        when returns_logged <> 'yes' and clicks > 0
            then {{ message('dwell_seconds; or clicked_at, session_id and a return event for each
                way back to the list. That would tell how the other
                <%(1 - clicks_with_dwell / clicks)> of clicks ended, which is what separates
                clickbait from good results (docs/accuracy.md).') }}
    end
), (
    3,
    'Can a position curve be identified?',
    case
        when method is null then 'No: nothing was shown.'
        when pairing = 'none' then {{ message('No: <curve_reason>') }}
        else {{ message('Yes, by <method>: <curve_reason>') }}
    end,
    case
        when coalesce(pairing, 'none') <> 'swaps'
            then 'original_position, after shuffling or swapping a few lists at random '
                || '(docs/swaps.md).'
    end
), (
    4,
    'How much would be graded?',
    {{ message('<size> of <candidates> pairs, in <queries> queries, which is <%graded_traffic> of
        what was shown.') }},
    case when graded_traffic < 0.5 then 'More days of traffic.' end
), (
    5,
    'Do human grades join to the log?',
    case
        when given is null then 'None were given.'
        else {{ message('<shown> of <given> graded pairs were shown, and <graded> have our
            grade too.') }}
    end,
    case
        when coalesce(graded, 0) < 100
            then 'Human grades for a few hundred pairs that were shown often (`judgments queue`).'
    end
), (
    6,
    'Do searches find nothing?',
    {{ message('<empty> did, beside <requests> that found something. Each ends the
        dwell before it.') }},
    null
)) as review (step, question, answer, advice)
-- Steps 1, 2 and 6 are about the click log alone.
where step in (3, 4, 5) or (source = 'clicks' and (step < 6 or empty > 0))
order by source desc, step asc
