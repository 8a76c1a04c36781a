{{ scratch(enabled=has_click_log()) }}
-- One row per request, with its `outcome`: `used`, or the reason that it is set aside. Ids and text
-- stay behind, so that the steps after this one join integers.
{% set logged = ref('judgments__int_logged_requests') %}
{% set impressions = ref('judgments__stg_impressions') %}
{% set is_read_impression = is_read('impressions.shown_at') %}
{% set minute = 'coalesce(floor(%s / 6e7), 0)' % dialect().epoch_micros('shown_at') %}
-- The lists that hold a document twice. Of all requests with the same contents, one is looked at.
-- Requests that share an id are all taken to have repeats, and sorted out row by row.
with repeating_lists as (
    select distinct contents_key from (
        select samples.contents_key
        from {{ impressions }} as impressions
        inner join (
            select
                contents_key,
                min(request_id_key) as request_id_key
            from {{ logged }}
            where not is_id_shared
            group by contents_key
        ) as samples
            on {{ fast_hash('impressions.request_id') }} = samples.request_id_key
        where {{ is_read_impression }}
        group by samples.contents_key, {{ fast_hash('impressions.doc_id') }}
        having count(*) > 1
    ) as repeats
),

-- Two or more positions each hold several documents, as when a page has two lists that both count
-- from 1. Where their results really stood is unknown.
overlaid_lists as (
    select request_key from (
        select suspects.request_key
        from {{ impressions }} as impressions
        inner join {{ logged }} as suspects
            on {{ request_key('impressions') }} = suspects.request_key
        where
            suspects.may_share_positions and not {{ setting('keep_shared_positions') }}
            and impressions.fault is null and {{ is_read_impression }}
        group by suspects.request_key, impressions.page_offset, impressions.position
        having min(impressions.doc_id) <> max(impressions.doc_id)
    ) as shared_positions
    group by request_key
    having count(*) >= 2
),

bots as (
    select distinct
        user_hash,
        day
    from (
        select
            user_hash,
            day
        from {{ logged }}
        where has_client and shown_at is not null
        group by user_hash, day, date_trunc('hour', shown_at)
        having count(*) >= nullif({{ setting('bot_searches_per_hour') }}, 0)
    ) as busy_hours
),

minutes as (
    select
        day,
        application,
        is_first_page,
        {{ minute }} as minute_key,
        count(*) as requests,
        {{ counts_where({
            'clicked': 'is_clicked',
            'from_zero': 'first_position = 0',
            'from_start': 'first_position <= 1',
        }) }}
    from {{ logged }}
    where first_position is not null
    group by 1, 2, 3, 4
),

-- The minutes with no click that follow one another share a `stretch`. After the last click of all,
-- where a feed of clicks may simply lag, that is -1.
{% set clicks_so_far = 'sum(clicked) over (partition by day, application, is_first_page
    order by minute_key)' %}
stretches as (
    select
        *,
        case
            when
                {{ has_click_feed() }}
                and minute_key > coalesce(max(case when clicked > 0 then minute_key end) over (), 0)
                then -1
            else {{ fast_hash('day, application, is_first_page, ' ~ clicks_so_far) }}
        end as stretch
    from minutes
),

-- Clicks that cannot have been observed are unknown, not absent. Tracking was off in a stretch of
-- two hours, or 1,000 requests, that should have had a dozen clicks at the rest of its day's rate.
{% set silence = 'sum(case when clicked = 0 then requests end) over same_stretch' %}
conventions as (
    select
        *,
        clicked = 0 and ({{ has_click_feed() }} or max(clicked) over () > 0)
        and {{ silence }} >= case
            when max(minute_key) over same_stretch > min(minute_key) over same_stretch + 120 then 30
            else 1000
        end
        and (
            stretch = -1
            or {{ silence }} * (sum(clicked) over same_day + 12) >= 12 * sum(requests) over same_day
        ) as is_silent,
        {{ ratio('sum(from_zero) over (partition by day, application)',
            'sum(from_start) over (partition by day, application)') }} as share_from_zero
    from stretches
    window
        same_day as (partition by day, application, is_first_page),
        same_stretch as (partition by stretch)
),

judged as (
    select
        logged.request_key,
        logged.request_id_key,
        logged.session_key,
        logged.user_hash,
        logged.has_client,
        logged.query_id,
        logged.day,
        logged.shown_at,
        logged.last_page_at,
        repeated.replaced_at,
        {{ "coalesce(logged.segment, 'unknown')" if setting('segment_by') else "'all'" }}
            as segment,
        logged.first_position,
        logged.is_first_page,
        -- 1 for a list that counts from 0. A file may mix both ways, but where nearly all lists
        -- count from 0, one that starts at 1 has lost its first row.
        {% if setting('first_position') == 'auto' %}
        case
            when conventions.share_from_zero > 0.95 then 1
            when logged.first_position <= 1 then 1 - logged.first_position
            when conventions.share_from_zero > 0.5 then 1
            else 0
        end
        {% else %}
        1 - {{ setting('first_position') }}
        {% endif %}
            as position_shift,
        logged.counts_per_page,
        logged.is_id_shared or logged.is_id_overused as is_id_shared,
        logged.is_id_shared or repeating_lists.contents_key is not null as has_repeats,
        case
            when {{ is_in_future('logged.day') }} then 'dated_ahead'
            when logged.is_id_overused then 'overused_request_id'
            when logged.query = '' then 'missing_query'
            when {{ is_placeholder_query('logged.query') }} then 'placeholder_query'
            when bots.user_hash is not null then 'bot'
            {% if not setting('keep_refined_requests') %}
            when logged.is_filtered then 'filtered'
            when logged.is_resorted then 'resorted'
            {% endif %}
            when repeated.outcome is not null then repeated.outcome
            when conventions.is_silent and conventions.stretch = -1 then 'awaiting_clicks'
            when conventions.is_silent then 'clicks_missing'
            when logged.first_position is null then 'no_results'
            when overlaid_lists.request_key is not null then 'shared_positions'
            when logged.has_two_segments then 'segment_varies'
            else 'used'
        end as outcome
    from {{ logged }} as logged
    left join bots using (user_hash, day)
    left join {{ ref('judgments__int_repeated_requests') }} as repeated using (request_key)
    left join overlaid_lists using (request_key)
    left join repeating_lists using (contents_key)
    left join conventions
        on
            {{ minute }} = conventions.minute_key and logged.application = conventions.application
            and logged.is_first_page = conventions.is_first_page
)

-- Only an irregular request needs its impressions looked at one by one.
select
    *,
    outcome <> 'used' or has_repeats or is_id_shared or first_position + position_shift < 1
        as is_irregular
from judged
