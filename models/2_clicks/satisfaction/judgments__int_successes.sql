{{ config(enabled=has_event_feed()) }}
{{ scratch() }}
-- A success goes to the last click on its document before it: within its request if it names
-- one, else within its session. A shared timeline finds that click without pairing all with all.
{% set hash = dialect().fast_hash %}
with successes as (
    select * from {{ ref('judgments__int_named_successes') }}
),

clicks as (
    select * from {{ ref('judgments__int_placed_clicks') }}
    where request_key is not null
),

scoped_clicks as (
    {% for scope in ["'session', session_key, doc_key", "'request', request_id_key, doc_key"] %}
    select
        {{ hash(scope) }} as scope,
        coalesce(clicked_at, shown_at) as happened_at,
        request_key
    from clicks
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Ties are settled by the request's id, since each warehouse has keys of its own.
timeline as (
    select
        scope,
        coalesce(occurred_at, {{ end_of_time() }}) as happened_at,
        1 as is_success,
        request_id,
        cast(null as bigint) as request_key,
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
    inner join {{ ref('judgments__int_logged_requests') }} as requests
        on scoped_clicks.request_key = requests.request_key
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
    case when request_id is not null then {{ hash('request_id') }} end as request_id_key,
    clicked_request_key as request_key
from credited
where is_success = 1
