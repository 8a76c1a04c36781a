{{ scratch(enabled=has_click_log(), post_hook="{{ click_judgments.guard_dwell_unit() }}") }}
-- One row per click, with the request and position at which its document was shown, if it was.
-- `is_used` says whether the click counts. Identical rows are one click, with their number in
-- `copies`. With no feed of clicks, they come from the impressions' column `clicked`.
{% set request = 'impressions.request_id' if has_click_feed() else request_key('impressions') %}
{% set showing_key = fast_hash(request ~ ', impressions.doc_id') %}
{% set per_second = {'milliseconds': 1000, 'microseconds': 1000000}.get(setting('dwell_unit'), 1) %}
{#- As a common table expression, the impressions would be held in memory for their second use. #}
{% set impressions %}(
    select * from {{ ref('judgments__stg_impressions') }}
    where {{ is_sound() }} and {{ is_read('shown_at') }}
){% endset %}
with clicks as (
    {% if has_click_feed() %}
    select
        click_key,
        case when not is_id_overused then {{ fast_hash('request_id, doc_id') }} end as showing_key,
        clicked_at,
        dwell_seconds / {{ per_second }} as dwell_seconds,
        fault is null as is_sound,
        cast(count(*) as integer) as copies
    from ({{ logged_clicks() }}) as logged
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

-- Each click beside every impression with the same request id and document id.
exact as (
    select
        clicks.*,
        case when impressions.request_id is not null then {{ request_key('impressions') }} end
            as request_key,
        case when impressions.request_id is not null then {{ fast_hash('impressions.doc_id') }} end
            as doc_key,
        impressions.page_offset,
        impressions.position,
        impressions.original_position,
        impressions.placement,
        impressions.request_id is not null as is_exact
    from clicks
    left join {{ impressions }} as impressions
        on clicks.showing_key = {{ showing_key }}
),

{% if has_click_feed() %}
variants as (
    {{ variants() }}
),

-- Clicks whose document id is not in their request. `respelt` tries looser ids: `100.0` for `100`,
-- or a variant, such as one size of a product, for its parent.
strays as (
    select distinct
        {{ fast_hash('request_id, doc_id') }} as showing_key,
        request_id,
        doc_id,
        {{ plain_id('doc_id') }} as plain_id
    from {{ ref('judgments__stg_clicks') }}
    where
        {{ is_read('clicked_at') }} and {{ fast_hash('request_id, doc_id') }} in (
            select exact.showing_key from exact
            where not exact.is_exact and exact.is_sound
        )
),

respelt as (
    select
        strays.showing_key,
        {{ request_key('impressions') }} as request_key,
        {{ fast_hash('impressions.doc_id') }} as doc_key,
        impressions.page_offset,
        impressions.position,
        impressions.original_position,
        impressions.placement
    from strays
    inner join {{ impressions }} as impressions using (request_id)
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

-- The second chance is taken only if it points to one document.
counted as (
    select
        *,
        min(doc_key) over (partition by showing_key) = max(doc_key) over (partition by showing_key)
            as is_certain
    from respelt
),

{% endif %}
matches as (
    {% if has_click_feed() %}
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
        counted.placement,
        exact.is_exact
    from exact
    inner join counted using (showing_key)
    where counted.is_certain and exact.is_sound and not exact.is_exact
    union all
    {% endif %}
    select * from exact
),

showings as (
    select
        matches.click_key,
        matches.clicked_at,
        matches.dwell_seconds,
        matches.copies,
        matches.doc_key,
        matches.page_offset,
        matches.placement,
        requests.request_key,
        requests.request_id_key,
        requests.session_key,
        requests.shown_at,
        requests.query_id,
        {{ list_position('position', 'matches') }} as position,
        {{ list_position('original_position', 'matches') }} as original_position,
        coalesce(
            matches.is_sound and requests.outcome = 'used'
            and matches.position + requests.position_shift >= 1, false
        ) as is_used,
        not matches.is_exact or coalesce(requests.is_irregular, false) as is_ambiguous
    from matches
    left join {{ ref('judgments__int_requests') }} as requests using (request_key)
),

-- If several requests share a click's request id, it goes to the latest before it, and there to the
-- showing nearest the top. Only these few ambiguous clicks are sorted, hence the union below.
ranked as (
    select
        *,
        row_number() over (
            partition by click_key
            order by
                case when shown_at <= clicked_at then shown_at end desc nulls last,
                shown_at asc nulls last,
                query_id asc nulls last,
                request_key asc,
                is_used desc,
                position asc,
                page_offset asc,
                original_position asc nulls last
        ) as choice
    from showings
    where is_ambiguous
)

{% for rows in ['showings where not is_ambiguous', 'ranked where choice = 1'] %}
select
    click_key,
    copies,
    clicked_at,
    dwell_seconds,
    is_used and {{ is_free() }} as is_used,
    placement,
    request_key,
    request_id_key,
    session_key,
    shown_at,
    doc_key,
    page_offset,
    position,
    original_position
from {{ rows }}
{{ 'union all' if loop.first }}
{% endfor %}
