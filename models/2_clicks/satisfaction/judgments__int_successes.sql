{{ scratch(enabled=has_event_feed()) }}
-- One row per success, such as a purchase, with the request whose click it satisfies. That is the
-- last click on its document before it: within its request if it names one, else within its
-- session.
with variants as (
    {{ variants() }}
),

logged as (
    select
        *,
        {{ plain_id('doc_id') }} as plain_id,
        case when request_id is null then session_key else request_id_key end as owner_key
    from {{ ref('judgments__int_events') }}
    where kind = 'success'
),

named as (
    select
        logged.*,
        {{ fast_hash('logged.doc_id') }} as own_key,
        {{ fast_hash('coalesce(own.parent_id, plain.parent_id, logged.plain_id)') }} as other_key
    from logged
    left join variants as own using (doc_id)
    left join variants as plain on logged.plain_id = plain.doc_id
),

-- A success credits the document that it names or, if that has no click, its plain id or parent.
clicked_as_named as (
    {% for key in ['session_key', 'request_id_key'] %}
    select
        named.owner_key,
        named.own_key
    from named
    inner join {{ ref('judgments__int_clicks') }} as clicks
        on named.owner_key = clicks.{{ key }} and named.own_key = clicks.doc_key
    where named.own_key <> named.other_key
    {{ 'union' if not loop.last }}
    {% endfor %}
),

resolved as (
    select
        named.*,
        coalesce(clicked_as_named.own_key, named.other_key) as doc_key
    from named
    left join clicked_as_named using (owner_key, own_key)
),

-- `scope` is where the click must be found.
successes as (
    select
        *,
        case
            when request_id is null then {{ fast_hash("'session', session_key, doc_key") }}
            else {{ fast_hash("'request', request_id_key, doc_key") }}
        end as scope
    from resolved
),

scoped_clicks as (
    {% for scope in ["'session', session_key, doc_key", "'request', request_id_key, doc_key"] %}
    select
        {{ fast_hash(scope) }} as scope,
        coalesce(clicked_at, shown_at) as happened_at,
        request_key
    from {{ ref('judgments__int_clicks') }}
    where request_key is not null
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A shared timeline finds that click without pairing all with all.
-- Ties are settled by the request's id, since each warehouse has keys of its own.
timeline as (
    select
        scope,
        coalesce(occurred_at, {{ end_of_time() }}) as happened_at,
        1 as is_success,
        request_id,
        null as request_key,
        doc_id,
        doc_key,
        occurred_at,
        case when request_id is null then session_key end as session_key,
        input,
        is_record,
        day
    from successes
    union all
    select
        scoped_clicks.scope,
        scoped_clicks.happened_at,
        0 as is_success,
        requests.request_id,
        scoped_clicks.request_key,
        null as doc_id,
        null as doc_key,
        null as occurred_at,
        null as session_key,
        null as input,
        null as is_record,
        null as day
    from scoped_clicks
    inner join {{ ref('judgments__int_logged_requests') }} as requests using (request_key)
    where scoped_clicks.scope in (select successes.scope from successes)
),

numbered as (
    select
        *,
        count(request_key) over (
            partition by scope
            order by happened_at asc nulls first, is_success asc, request_id asc, request_key asc
            rows unbounded preceding
        ) as clicks_so_far
    from timeline
),

credited as (
    select
        *,
        max(request_key) over (partition by scope, clicks_so_far) as clicked_request_key
    from numbered
)

select
    input,
    is_record,
    day,
    request_id,
    doc_id,
    doc_key,
    occurred_at,
    session_key,
    case when request_id is not null then {{ fast_hash('request_id') }} end as request_id_key,
    clicked_request_key as request_key
from credited
where is_success = 1
