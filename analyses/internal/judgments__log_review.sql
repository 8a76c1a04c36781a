{{ config(enabled=false) }}
-- What the logs can answer, and what to start logging: one row per source and question.
-- `judgments check` and `judgments report` render this, on DuckDB. dbt has no use for it.
with click_joins as (
    select
        {{ total('row_count') }} as logged,
        {{ total('case when not ' ~ is_faulty('outcome') ~ ' then row_count end') }} as joined
    from ({{ ref_or_empty('judgments__daily_audit', is_built('judgments__daily_audit'),
        text='feed outcome', bigint='row_count') }}) as audit
    where feed = 'clicks'
),

grade_joins as (
    select
        source,
        count(*) as given,
        count(candidates.impressions) as shown,
        count(candidates.grade) as graded
    from ({{ ref_or_empty('judgments__int_human_labels',
        is_built('judgments__int_human_labels'),
        text='source doc_id', bigint='query_id', boolean='is_gating') }}) as human_labels
    left join {{ ref('judgments__candidates') }} as candidates using (source, query_id, doc_id)
    where human_labels.is_gating
    group by source
),

coverage as (
    select
        source,
        sum(impressions) as graded_impressions
    from {{ ref('judgments__candidates') }}
    where grade is not null
    group by source
),

facts as (
    select
        decisions.*,
        click_joins.logged,
        click_joins.joined,
        curve_choices.method,
        curve_choices.pairing,
        curve_choices.reason as curve_reason,
        grade_joins.given,
        grade_joins.shown,
        grade_joins.graded,
        {{ ratio('decisions.clicks_with_dwell', 'decisions.clicks') }} as known_share,
        (
            select {{ total('totals.no_result_requests') }}
            from {{ ref('judgments__int_query_totals') }} as totals
        ) as no_result_requests,
        coalesce({{ ratio('coverage.graded_impressions', 'decisions.impressions') }}, 0)
            as graded_traffic
    from {{ ref('judgments__int_decisions') }} as decisions
    left join {{ ref('judgments__int_curve_choices') }} as curve_choices using (source)
    left join grade_joins using (source)
    left join coverage using (source)
    cross join click_joins
    where decisions.product = 'grades'
)

select
    source,
    1 as step,
    'Do clicks join to impressions?' as question,
    case
        when logged > 0 then {{ message('<joined> of <logged> clicks do.') }}
        when clicks > 0
            then {{ message('<clicks> clicks are marked on the impressions themselves.') }}
        else 'No clicks were read.'
    end as answer,
    case
        when joined < 0.95 * logged or clicks = 0
            then 'Every click, with the request_id and doc_id that its impression has.'
    end as advice
from facts
where source = 'clicks'
union all
select
    source,
    2 as step,
    'Can dwell be measured?' as question,
    case
        when clicks_with_dwell = 0 then 'No, so every click counts as satisfied.'
        when returns_logged = 'yes'
            then {{ message('For <clicks_with_dwell> of <clicks> clicked results. Returns are
                logged, so a click with none counts as satisfied.') }}
        else {{ message('For <clicks_with_dwell> of <clicks> clicked results, and only roughly,
            since returns to the list are mostly not logged.') }}
    end as answer,
    case
        when returns_logged <> 'yes' and clicks > 0
            then {{ message('dwell_seconds; or clicked_at, session_id and a return event for each
                way back to the list. That would tell how the other <%(1 - known_share)> of clicks
                ended, which is what separates clickbait from good results (docs/accuracy.md).') }}
    end as advice
from facts
where source = 'clicks'
union all
select
    source,
    3 as step,
    'Can a position curve be identified?' as question,
    case
        when method is null then 'No: nothing was shown.'
        when pairing = 'none' then {{ message('No: <curve_reason>') }}
        else {{ message('Yes, by <method>: <curve_reason>') }}
    end as answer,
    case
        when coalesce(pairing, 'none') <> 'swaps'
            then {{ message('original_position, after shuffling or swapping a few lists at random
                (docs/swaps.md).') }}
    end as advice
from facts
union all
select
    source,
    4 as step,
    'How much would be graded?' as question,
    {{ message('<size> of <candidates> pairs, in <queries> queries, which is <%graded_traffic> of
        what was shown.') }} as answer,
    case when graded_traffic < 0.5 then 'More days of traffic.' end as advice
from facts
union all
select
    source,
    5 as step,
    'Do human grades join to the log?' as question,
    case
        when given is null then 'None were given.'
        else {{ message('<shown> of <given> graded pairs were shown, and <graded> have our
            grade too.') }}
    end as answer,
    case
        when coalesce(graded, 0) < 100
            then 'Human grades for a few hundred pairs that were shown often (`judgments queue`).'
    end as advice
from facts
union all
select
    source,
    6 as step,
    'Do searches find nothing?' as question,
    {{ message('<no_result_requests> did, beside <requests> that found something. Each ends the
        dwell before it.') }} as answer,
    null as advice
from facts
where source = 'clicks' and no_result_requests > 0
order by source desc, step asc
