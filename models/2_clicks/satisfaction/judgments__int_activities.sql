{{ scratch(enabled=has_click_log()) }}
-- Puts each session's steps in order. `next_kind` is what followed: 1 a return to the list, 2 a
-- click, 3 a list. Each used click with a time and no logged dwell has a row, with its `position`.
-- So has any step that `is_tied`: it shares its instant, or clicks a result again, and is left for
-- judgments__int_dwell to settle. A return has a `doc_key` and no `request_key`; a list has
-- neither.
{% set requests, clicks = ref('judgments__int_requests'), ref('judgments__int_clicks') %}
{% set irregular = ref('judgments__int_irregular_rows') %}
-- Two clocks can put a click before its own search, which must not then end its dwell.
with early_clicks as (
    select distinct request_key from {{ clicks }}
    where clicked_at < shown_at
),

-- The results that were clicked more than once in one request.
repeats as (
    select {{ fast_hash('request_key, doc_key') }} as result_key
    from {{ clicks }}
    group by 1
    having count(*) > 1
),

timely_requests as (
    select
        requests.request_key,
        requests.session_key,
        requests.shown_at,
        requests.last_page_at
    from {{ requests }} as requests
    left join early_clicks using (request_key)
    where requests.shown_at is not null and early_clicks.request_key is null
),

-- When the user was at a list: as it was first shown, as its last page was, and as it was logged
-- again.
lists as (
    select
        session_key,
        shown_at as moment
    from timely_requests
    union all
    select
        session_key,
        last_page_at
    from timely_requests
    where last_page_at is not null
    union all
    select distinct
        timely_requests.session_key,
        again.shown_at
    from {{ irregular }} as again
    inner join timely_requests using (request_key)
    where
        again.outcome in ('used', 'duplicate')
        and again.shown_at > timely_requests.shown_at + interval '2' second
        and again.request_key in (
            select twice.request_key from {{ irregular }} as twice
            where twice.outcome = 'duplicate'
        )
),

{% if has_event_feed() %}
-- A return that names no document is from any, which the key -1 stands for.
logged_returns as (
    select
        *,
        occurred_at as moment,
        case when doc_id is null then -1 else {{ fast_hash('doc_id') }} end as doc_key
    from {{ ref('judgments__int_events') }}
    where kind = 'return'
),

-- Of several requests with its id, a return belongs to the one in the session that it names, or
-- else to the latest before it, or else to the first.
owners as (
    select
        known.session_key,
        back.moment,
        back.doc_key,
        dense_rank() over (
            partition by back.request_id_key, back.session_key, back.moment
            order by
                (known.session_key = back.session_key) desc nulls last,
                case when known.shown_at <= back.moment then known.shown_at end desc nulls last,
                known.shown_at asc nulls last,
                known.query_id desc,
                known.request_key desc
        ) as choice
    from logged_returns as back
    inner join {{ requests }} as known using (request_id_key)
    where back.has_several_requests and known.outcome <> 'overused_request_id'
),

returns as (
    select
        session_key,
        moment,
        doc_key
    from logged_returns
    where not has_several_requests
    union all
    select
        session_key,
        moment,
        doc_key
    from owners
    where choice = 1
),

{% endif %}
steps as (
    select
        clicks.session_key,
        clicks.clicked_at as moment,
        2 as kind,
        clicks.doc_key,
        clicks.request_key,
        clicks.page_offset,
        clicks.original_position,
        -- Only a click whose dwell is wanted keeps its position.
        case when clicks.is_used and clicks.dwell_seconds is null then clicks.position end
            as position,
        repeats.result_key is not null as is_repeated
    from {{ clicks }} as clicks
    left join repeats on {{ fast_hash('clicks.request_key, clicks.doc_key') }} = repeats.result_key
    where clicks.request_key is not null and clicks.clicked_at is not null
    {% for rows, kind in [('lists', 3)] + [('returns', 1)] * has_event_feed() %}
    union all
    select
        session_key,
        moment,
        {{ kind }} as kind,
        {{ 'null as' if rows == 'lists' }} doc_key,
        null as request_key,
        null as page_offset,
        null as original_position,
        null as position,
        false as is_repeated
    from {{ rows }}
    {% endfor %}
),

neighbours as (
    select
        *,
        lead(moment) over in_order as next_moment,
        lead(kind) over in_order as next_kind,
        lag(moment) over in_order as last_moment,
        lag(kind) over in_order as last_kind,
        lag(kind, 2) over in_order as kind_before_last
    from steps
    window in_order as (partition by session_key order by moment, kind)
),

described as (
    select
        session_key,
        moment,
        request_key,
        doc_key,
        page_offset,
        position,
        original_position,
        coalesce(next_moment, {{ end_of_time() }}) as next_moment,
        next_kind,
        -- When the step before was a click too, with no return between: perhaps two tabs.
        case when last_kind = 2 and not is_repeated then last_moment end as other_click_at,
        -- A list, a return, then this click: a return from nothing, as when clocks disagree.
        coalesce(last_kind = 1 and kind_before_last = 3, false) as follows_stray_return,
        is_repeated or coalesce(moment = last_moment or moment = next_moment, false) as is_tied
    from neighbours
)

select * from described
where position is not null or is_tied
