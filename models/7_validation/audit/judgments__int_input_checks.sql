-- One row per finding about the rows that were read: broken, late, missing or set aside.
-- These come before the rest of judgments__checks, because a broken input fails the verdicts.
{% set unless_accepted = 'warn' if setting('accept_changes') else 'fail' %}
with audit as (
    select
        *,
        case
            when input = 'retrievals' or not {{ has_click_log() }} then 'citations'
            else 'clicks'
        end as source
    from {{ ref('judgments__input_audit') }}
),

-- The click log's faults are measured twice, so that a sound window cannot hide a broken night.
outcomes as (
    {% for span in ['window', 'run'] if has_click_log() %}
    select
        'clicks' as source,
        daily.feed,
        '{{ span }}' as span,
        daily.outcome,
        {{ is_faulty('daily.outcome') }} as is_fault,
        sum(daily.row_count) as row_count
    from {{ ref('judgments__daily_audit') }} as daily
    inner join {{ ref('judgments__days') }} as days using (day)
    where {{ is_for_window('daily.feed') }} {{ 'and days.is_recounted' if span == 'run' }}
    group by daily.feed, daily.outcome
    union all
    {% endfor %}
    select
        source,
        input as feed,
        'run' as span,
        outcome,
        is_fault,
        row_count
    from audit
    where input not in ('impressions', 'clicks', 'events') and outcome <> 'outside_window'
),

shares as (
    select
        *,
        {{ ratio('sum(case when is_fault then row_count end) over same_span',
            'sum(row_count) over same_span') }} as faulty_share
    from outcomes
    window same_span as (partition by feed, span)
),

faults as (
    select
        *,
        row_number() over (
            partition by feed order by faulty_share desc, row_count desc, outcome asc
        ) as choice
    from shares
    where is_fault
)

select
    source,
    'faulty_rows' as name,
    case
        when faulty_share > 0.5 and feed in ('impressions', 'clicks', 'ubi', 'retrievals')
            then 'fail'
        else 'warn'
    end as level,
    {{ message('<%faulty_share> of the rows of <feed> are faulty, most often <outcome>.
        judgments__rejected_rows lists them.') }} as message
from faults
where choice = 1 and faulty_share >= 0.05
union all
select
    {{ finding('late_rows', '<row_count> rows of <input> came too late to be counted: over
        judgments__lookback_days after their search, or for a day that the inputs no longer hold
        whole. Raise that setting, and keep the logs for as long.') }}
from audit
where outcome = 'late'
union all
select
    {{ finding('dated_ahead', '<row_count> rows of <input> are dated after the bulk of the log ends,
        as by a wrong clock, and are left out of the window until its traffic reaches them.') }}
from audit
where outcome = 'dated_ahead' and input in ('impressions', 'ubi', 'retrievals')
union all
select
    {{ finding('clicks_lag', 'The click feed ends before the impressions do: <row_count> rows of
        <input> wait for it.') }}
from audit
where outcome = 'awaiting_clicks'
union all
{% set set_aside = {
    'replaced_at_once': 'impressions are set aside because their list was replaced at once, as by
        each keystroke in a live search box. Nobody had time to see it.',
    'placeholder_query': 'impressions are set aside because their query is a placeholder, such as
        (not set) or *, which stands for many needs.',
    'shared_positions': 'impressions are set aside because their request has several results at
        each position, as when a page has two lists. Number the results through the page, or give
        each list its own context. If position is the row of a grid, set
        judgments__keep_shared_positions: true.',
    'advert': 'impressions are set aside as adverts, by their placement.',
    'out_of_stock': 'impressions are set aside because in_stock is false.',
    'repeated_search': 'impressions are set aside because their user_id asked the same query often
        that day, as a monitor does.',
    'clicks_missing': 'impressions are set aside because no click was logged for too long.',
    'segment_varies': 'impressions are set aside because judgments__segment_by varies within their
        list. Name a column that does not, such as device.',
    'lucene_ids': 'UBI hits and queries are set aside, because the hits are internal numbers that
        no event names. Set object_id_field in your requests.',
    'id_spelt_otherwise': 'human grades match nothing shown, probably because their doc_id differs
        from that of the log in case, dashes, leading zeros or a path.',
    'other_context': 'human grades match nothing shown, because the log has their query only in
        another context.',
} %}
select
    source,
    outcome as name,
    case when {{ is_one_of('outcome', ordinary_habits()) }} then 'note' else 'warn' end as level,
    case outcome
        {% for name, text in set_aside.items() %}
        when '{{ name }}' then {{ message('<sum(row_count)> ' ~ text) }}
        {% endfor %}
    end as message
from audit
where input in ('impressions', 'ubi', 'human_grades') and {{ is_one_of('outcome', set_aside) }}
group by source, outcome
union all
-- A plus may be meant, as in `c++`, so such a query counts only if its plain form was asked too.
select
    {{ finding('encoded_queries', '<count(*)> queries look URL-encoded, with + or %20 for a space,
        and are graded apart from their plain spelling. Decode queries before they are logged.',
        source=quoted((given_sources() + ['clicks'])[0])) }}
from {{ ref('judgments__query_texts') }} as texts
left join {{ ref('judgments__query_texts') }} as plain
    on texts.context = plain.context and replace(texts.query, '+', ' ') = plain.query
where
    replace(texts.query, '%20', '') <> texts.query
    or (texts.query like '%+%' and plain.query_id is not null)
having count(*) > 0
{% if has_input('retrievals') %}
union all
select * from {{ ref('judgments__int_citation_checks') }}
{% endif %}
{% if has_click_log() %}
union all
select
    'clicks' as source,
    case when is_recounted then 'days_shrank' else 'days_kept' end as name,
    case
        when is_recounted then 'note'
        -- The rest of such a day has come, and cannot be counted without its start.
        when bool_or(last_shown_at > counted_until) then '{{ unless_accepted }}'
        else 'warn'
    end as level,
    'The inputs lack rows that were counted for '
    || {{ dialect().join_sorted(as_text('day'), 'day') }} || case
        when is_recounted then '. These days were counted again without them.'
        else {{ message('. These days keep their earlier counts until the inputs hold them whole.
            If the smaller log is a correction, build once with --full-refresh and
            judgments__replace_shrunken_days: true.') }}
    end as message
from {{ ref('judgments__days') }}
where is_shrunken and is_in_window and (is_due or is_recounted) and impressions + clicks > 0
group by is_recounted
{% endif %}
