{{ scratch(enabled=has_event_feed()) }}
-- One row per success, such as a purchase, with the request whose click it satisfies. That is the
-- last click on its document before it: within its request if it names one, else within its
-- session. With no such click it came straight from the list, and has the place of that showing.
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
        end as scope,
        coalesce(occurred_at, {{ end_of_time() }}) as happened_at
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
    select distinct
        scope,
        happened_at,
        1 as is_success,
        {{ as_text('null') }} as request_id,
        cast(null as bigint) as request_key
    from successes
    union all
    select
        scoped_clicks.scope,
        scoped_clicks.happened_at,
        0 as is_success,
        requests.request_id,
        scoped_clicks.request_key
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
        successes.*,
        latest.request_key
    from successes
    inner join (
        select
            scope,
            happened_at,
            is_success,
            max(request_key) over (partition by scope, clicks_so_far) as request_key
        from numbered
    ) as latest using (scope, happened_at)
    where latest.is_success = 1
),

-- The lists that each unclicked success may have come from.
offers as (
    {% for key in ['request_id_key', 'session_key'] %}
    select
        requests.*,
        credited.session_key as buyer_key,
        credited.own_key,
        credited.doc_key,
        credited.happened_at
    from credited
    inner join {{ ref('judgments__int_requests') }} as requests
        on credited.owner_key = requests.{{ key }}
    where
        credited.request_key is null
        and (credited.request_id is not null or requests.shown_at <= credited.happened_at)
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A session's cart and purchase of one document are one choice, made in the last list before both.
listed as (
    select
        requests.buyer_key as session_key,
        requests.doc_key,
        requests.request_key,
        {{ fast_hash('impressions.doc_id') }} as shown_key,
        impressions.page_offset,
        case
            when requests.outcome = 'used' and {{ is_free() }}
                then {{ list_position('position', 'impressions') }}
        end as position,
        {{ list_position('original_position', 'impressions') }} as original_position,
        row_number() over (
            partition by requests.buyer_key, requests.doc_key
            order by
                requests.happened_at asc, requests.shown_at desc nulls last,
                impressions.page_offset asc, impressions.position asc, requests.query_id asc
        ) as choice
    from {{ ref('judgments__stg_impressions') }} as impressions
    inner join offers as requests on {{ request_key('impressions') }} = requests.request_key
    where
        {{ fast_hash('impressions.doc_id') }} in (requests.own_key, requests.doc_key)
        and {{ is_sound() }} and {{ is_read('impressions.shown_at') }}
)

select
    credited.input,
    credited.is_record,
    credited.day,
    credited.request_id,
    credited.doc_id,
    credited.occurred_at,
    case when credited.request_id is null then credited.session_key end as session_key,
    case when credited.request_id is not null then credited.request_id_key end as request_id_key,
    coalesce(credited.request_key, listed.request_key) as request_key,
    coalesce(listed.shown_key, credited.doc_key) as doc_key,
    listed.page_offset,
    listed.position,
    listed.original_position
from credited
left join listed
    on
        credited.session_key = listed.session_key and credited.doc_key = listed.doc_key
        and listed.choice = 1 and credited.request_key is null
