{{ config(materialized='ephemeral') }}
-- Findings about the logs themselves.
with input_faults as (
    select * from {{ ref('judgments__int_input_faults') }}
),

input_audit as (
    select * from {{ ref('judgments__input_audit') }}
),

days as (
    {{ ref_or_empty('judgments__days', has_click_log(), date='day', bigint='impressions clicks',
        timestamp='last_shown_at counted_until', boolean='is_shrunken is_due is_in_window is_recounted') }}
),

proposals as (
    select * from {{ ref('judgments__int_proposals') }}
    where product = 'grades'
),

stored_pairs as (
    {{ stored('judgments__stored_pairs', {
        'source': 'text', 'build_id': 'bigint', 'query_id': 'bigint', 'preferred_doc_id': 'text',
    }) }}
),

cited_before as (
    select distinct
        stored_pairs.query_id,
        stored_pairs.preferred_doc_id as doc_id
    from stored_pairs
    where stored_pairs.source = 'citations' and stored_pairs.build_id = (
        select max(versions.build_id) from stored_pairs as versions
        where versions.source = 'citations'
    )
),

cited_now as (
    select * from {{ ref('judgments__candidates') }}
    where source = 'citations'
)

select
    source,
    'faulty_rows' as name,
    case when is_fatal then 'fail' else 'warn' end as level,
    {{ message('<%faulty_share> of the rows of <feed> are faulty, most often <commonest_fault>.
        judgments__rejected_rows lists them.') }} as message
from input_faults
where faulty_share >= 0.05
union all
select
    'clicks' as source,
    'late_rows' as name,
    'warn' as level,
    {{ message('<row_count> rows of <input> came too late to be counted: over
        judgments__lookback_days after their search, or for a day that the inputs no longer hold
        whole. Raise that setting, and keep the logs for as long.') }} as message
from input_audit
where outcome = 'late'
union all
select
    case when input = 'retrievals' then 'citations' else 'clicks' end as source,
    'dated_ahead' as name,
    'warn' as level,
    {{ message('<row_count> rows of <input> are dated after the bulk of the log ends, as by a wrong
        clock, and are left out of the window until its traffic reaches them.') }} as message
from input_audit
where outcome = 'dated_ahead' and input in ('impressions', 'ubi', 'retrievals')
union all
select
    'citations' as source,
    'another_log' as name,
    '{{ 'warn' if setting('accept_changes') else 'fail' }}' as level,
    {{ message('These answers share no question and no document with those published before. '
        ~ how_to_start_afresh() ~ ' If your ids have really changed, build once with
        judgments__accept_changes: true.') }} as message
from cited_before
having
    count(distinct cited_before.doc_id) >= 20 and (select count(*) from cited_now) > 0
    and not bool_or(
        cited_before.query_id in (select cited_now.query_id from cited_now)
        or cited_before.doc_id in (select cited_now.doc_id from cited_now)
    )
union all
select
    'clicks' as source,
    'clicks_lag' as name,
    'warn' as level,
    {{ message('The click feed ends before the impressions do: <row_count> rows of <input> wait
        for it.') }} as message
from input_audit
where outcome = 'awaiting_clicks'
union all
select
    'citations' as source,
    'rows_set_aside' as name,
    'warn' as level,
    {{ message('<aside.row_count> rows of retrievals are set aside, more than are used: ') }}
    || case aside.outcome
        when 'other_population'
            then 'another model or chunking gave them. See judgments__citation_drift.'
        else 'their answers list no uncited chunk. Log every chunk that the agent was given.'
    end as message
from input_audit as aside
left join input_audit as used on aside.input = used.input and used.outcome = 'used'
where
    aside.outcome in ('other_population', 'no_uncited_chunks')
    and aside.row_count > coalesce(used.row_count, 0)
union all
select
    'clicks' as source,
    case when is_recounted then 'days_shrank' else 'days_kept' end as name,
    case
        when is_recounted then 'note'
        -- The rest of such a day has come, and cannot be counted without its start.
        when bool_or(last_shown_at > counted_until) and {{ (not setting('accept_changes')) | lower }}
            then 'fail'
        else 'warn'
    end as level,
    'The inputs lack rows that were counted for '
    || {{ dialect().join_sorted(as_text('day'), 'day') }} || case
        when is_recounted then '. These days were counted again without them.'
        else {{ message('. These days keep their earlier counts until the inputs hold them whole.
            If the smaller log is a correction, build once with --full-refresh and
            judgments__replace_shrunken_days: true.') }}
    end as message
from days
where is_shrunken and is_in_window and (is_due or is_recounted) and impressions + clicks > 0
group by is_recounted
union all
select
    source,
    'dwell_not_measured' as name,
    'warn' as level,
    {{ message('Nearly every click that is not a bounce is one after which the user was not seen
        again, so dwell is hardly measured. Log return events or dwell_seconds.') }} as message
from proposals
where satisfied_by_no_return > 9 * satisfied_by_dwell
