{{ config(materialized='ephemeral', enabled=has_event_feed()) }}
-- Each success event with the document that it credits: the one that it names, or, if that has no
-- click to credit, its plain id or its parent. `scope` is where that click must be found.
{% set hash = dialect().fast_hash %}
with variants as (
    {{ variants() }}
),

successes as (
    select
        *,
        {{ plain_id('doc_id') }} as plain_id,
        case when request_id is null then session_key else request_id_key end as owner_key
    from {{ ref('judgments__int_logged_events') }}
    where kind = 'success'
),

named as (
    select
        successes.*,
        {{ hash('successes.doc_id') }} as own_key,
        {{ hash('coalesce(own.parent_id, plain.parent_id, successes.plain_id)') }} as other_key
    from successes
    left join variants as own on successes.doc_id = own.doc_id
    left join variants as plain on successes.plain_id = plain.doc_id
),

clicked_as_named as (
    {% for key in ['session_key', 'request_id_key'] %}
    select
        named.owner_key,
        named.own_key
    from named
    inner join {{ ref('judgments__int_placed_clicks') }} as clicks
        on named.owner_key = clicks.{{ key }} and named.own_key = clicks.doc_key
    where named.own_key <> named.other_key
    {{ 'union' if not loop.last }}
    {% endfor %}
),

credited as (
    select
        named.*,
        coalesce(clicked_as_named.own_key, named.other_key) as doc_key
    from named
    left join clicked_as_named using (owner_key, own_key)
)

select
    *,
    case
        when request_id is null then {{ hash("'session', session_key, doc_key") }}
        else {{ hash("'request', request_id_key, doc_key") }}
    end as scope
from credited
