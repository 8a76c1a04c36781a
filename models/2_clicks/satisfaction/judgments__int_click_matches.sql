{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- Each distinct click beside every showing that it may belong to, or alone if there is none.
{% set hash = dialect().fast_hash %}
{% set request = 'impressions.request_id' if has_click_feed() else request_key('impressions') %}
{% set showing_key = hash(request ~ ', impressions.doc_id') %}
{#- As a common table expression, the impressions would be held in memory for their second use. #}
{% set impressions %}(
    select logged.* from {{ ref('judgments__stg_impressions') }} as logged
    where {{ is_sound('logged') }} and {{ is_read('logged.shown_at') }}
){% endset %}
with clicks as (
    {% if has_click_feed() %}
    select
        click_key,
        case when not is_id_overused then {{ hash('request_id, doc_id') }} end as showing_key,
        clicked_at,
        dwell_seconds,
        fault is null as is_sound,
        cast(count(*) as integer) as copies
    from {{ ref('judgments__int_logged_clicks') }}
    group by 1, 2, 3, 4, 5
    {% else %}
    select distinct
        {{ showing_key }} as click_key,
        {{ showing_key }} as showing_key,
        cast(null as timestamp) as clicked_at,
        {{ as_double('null') }} as dwell_seconds,
        true as is_sound,
        1 as copies
    from {{ impressions }} as impressions
    where impressions.clicked and impressions.doc_id is not null
    {% endif %}
),

exact as (
    select
        clicks.click_key,
        clicks.showing_key,
        clicks.clicked_at,
        clicks.dwell_seconds,
        clicks.is_sound,
        clicks.copies,
        case when impressions.request_id is not null then {{ request_key('impressions') }} end
            as request_key,
        case when impressions.request_id is not null then {{ hash('impressions.doc_id') }} end
            as doc_key,
        impressions.page_offset,
        impressions.position,
        impressions.original_position,
        impressions.request_id is not null as is_exact
    from clicks
    left join {{ impressions }} as impressions
        on clicks.showing_key = {{ showing_key }}
)
{% if has_click_feed() %},

variants as (
    {{ variants() }}
),

-- A click that names nothing shown gets a second chance, under its plain id or its parent's.
strays as (
    select distinct
        {{ hash('logged.request_id, logged.doc_id') }} as showing_key,
        logged.request_id,
        logged.doc_id,
        {{ plain_id('logged.doc_id') }} as plain_id
    from {{ ref('judgments__stg_clicks') }} as logged
    where
        {{ is_read('logged.clicked_at') }} and {{ hash('logged.request_id, logged.doc_id') }} in (
            select exact.showing_key from exact
            where not exact.is_exact and exact.is_sound
        )
),

respelt as (
    select
        strays.showing_key,
        {{ request_key('impressions') }} as request_key,
        {{ hash('impressions.doc_id') }} as doc_key,
        impressions.page_offset,
        impressions.position,
        impressions.original_position
    from strays
    inner join {{ impressions }} as impressions
        on strays.request_id = impressions.request_id
    left join variants as clicked on strays.doc_id = clicked.doc_id
    left join variants as plainly_clicked on strays.plain_id = plainly_clicked.doc_id
    left join variants as shown on impressions.doc_id = shown.doc_id
    where
        coalesce(clicked.parent_id, plainly_clicked.parent_id, strays.plain_id)
        in (shown.parent_id, impressions.doc_id, {{ plain_id('impressions.doc_id') }})
        -- A link may add parameters of the site's own, or a place on the page.
        or (
            impressions.doc_id like '%/%'
            and left(strays.doc_id, length(impressions.doc_id) + 1)
            in (impressions.doc_id || '?', impressions.doc_id || '&', impressions.doc_id || '#')
        )
),

counted as (
    select
        *,
        min(doc_key) over (partition by showing_key) = max(doc_key) over (partition by showing_key)
            as is_certain
    from respelt
)

select
    exact.click_key,
    exact.showing_key,
    exact.clicked_at,
    exact.dwell_seconds,
    exact.is_sound,
    exact.copies,
    counted.request_key,
    counted.doc_key,
    counted.page_offset,
    counted.position,
    counted.original_position,
    exact.is_exact
from exact
inner join counted on exact.showing_key = counted.showing_key
where counted.is_certain and exact.is_sound and not exact.is_exact
union all
{% endif %}
select * from exact
