{{ scratch(enabled=has_click_log()) }}
-- One row per request, with its `outcome`: `used`, or the reason that it is set aside. Ids and text
-- stay behind, so that the steps after this one join integers.
{% set logged = ref('judgments__int_logged_requests') %}
{% set impressions = ref('judgments__stg_impressions') %}
{% set is_read_impression = is_read('impressions.shown_at') %}
-- The ids under which a document was logged twice.
with repeating_ids as (
    select distinct request_id_key from (
        select suspects.request_id_key
        from {{ impressions }} as impressions
        inner join (
            select distinct request_id_key from {{ logged }}
            where may_repeat
        ) as suspects
            on {{ fast_hash('impressions.request_id') }} = suspects.request_id_key
        where {{ is_read_impression }}
        group by suspects.request_id_key, {{ fast_hash('impressions.doc_id') }}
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

successions as (
    select
        request_key,
        spelling,
        shown_at,
        lead(spelling) over in_order as next_spelling,
        lead(is_first_page) over in_order as is_next_a_first_page,
        lead(shown_at) over in_order as next_at,
        {{ micros_between('shown_at', 'lead(shown_at) over in_order') }} as microseconds
    from {{ logged }}
    where has_client and shown_at is not null
    window in_order as (
        partition by
            {{ fast_hash('case when has_session then session_key else user_hash end, context') }}
        order by shown_at, length(spelling), {{ dialect().byte_order('request_id') }}
    )
),

-- A list that was replaced at once went unseen, as `te` does on the way to `tent`. But coarse
-- clocks tie unrelated searches, and one page may send two together. So a quick successor counts
-- only if it looks like typing, or if it came within a second but not in the same instant.
replaced_lists as (
    select
        request_key,
        case when microseconds >= 2000000 then next_at end as replaced_at,
        microseconds < {{ setting('min_view_seconds') * 1000000 }} and (
            microseconds between 100000 and 999999
            or next_spelling <> spelling and (
                left(next_spelling, length(spelling)) = spelling
                or (left(spelling, length(next_spelling)) = next_spelling and microseconds > 0)
            )
        ) and shown_at <> date_trunc('day', shown_at) as is_unseen
    from successions
    where next_spelling <> spelling or (is_next_a_first_page and microseconds < 1000000)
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

conventions as (
    select
        day,
        application,
        {{ ratio(count_where('first_position = 0'), count_where('first_position <= 1')) }}
            as share_from_zero
    from {{ logged }}
    group by day, application
),

{% if has_click_feed() %}
{% set is_in_log = 'requests.shown_at is not null and requests.day <= (select max(log_end) from %s)'
    % ref('judgments__days') %}
last_clicked as (
    select max(requests.shown_at) as shown_at
    from {{ logged }} as requests
    inner join {{ ref('judgments__stg_clicks') }} as clicks
        on requests.request_id_key = {{ fast_hash('clicks.request_id') }}
    where
        {{ is_in_log }} and not requests.is_id_overused and {{ is_read('clicks.clicked_at') }}
        -- An id that is used again must not lend an old click to a new request.
        and coalesce(clicks.clicked_at >= requests.shown_at - interval '14' hour, true)
),

-- The click feed may lag. The requests after the last clicked one are waiting for their clicks, and
-- not unclicked, once the silence is too long to be chance.
silence as (
    select min(requests.shown_at) as started_at
    from {{ logged }} as requests
    cross join last_clicked
    where {{ is_in_log }} and coalesce(requests.shown_at > last_clicked.shown_at, true)
    having
        count(*) >= 1000
        or (count(*) >= 30 and max(requests.shown_at) > min(requests.shown_at) + interval '2' hour)
),

{% endif %}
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
        replaced_lists.replaced_at,
        {{ "coalesce(logged.segment, 'unknown')" if setting('segment_by') else "'all'" }}
            as segment,
        logged.first_position,
        -- 1 for a list that counts from 0. One stray list cannot change how a log counts, but a
        -- file may mix both ways.
        {% if setting('first_position') == 'auto' %}
        case
            when conventions.share_from_zero > 0.95 then 1
            when conventions.share_from_zero < 0.05 then 0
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
        repeating_ids.request_id_key is not null as has_repeats,
        case
            when {{ is_in_future('logged.day') }} then 'dated_ahead'
            when logged.is_id_overused then 'overused_request_id'
            when logged.query = '' then 'missing_query'
            when logged.is_placeholder then 'placeholder_query'
            when bots.user_hash is not null then 'bot'
            {% if not setting('keep_refined_requests') %}
            when logged.is_filtered then 'filtered'
            when logged.is_resorted then 'resorted'
            {% endif %}
            when replaced_lists.is_unseen then 'replaced_at_once'
            when logged.first_position is null then 'no_results'
            when overlaid_lists.request_key is not null then 'shared_positions'
            {% if has_click_feed() %}
            when logged.shown_at >= (select silence.started_at from silence) then 'awaiting_clicks'
            {% endif %}
            else 'used'
        end as outcome
    from {{ logged }} as logged
    inner join conventions using (day, application)
    left join bots using (user_hash, day)
    left join replaced_lists using (request_key)
    left join overlaid_lists using (request_key)
    left join repeating_ids using (request_id_key)
)

-- Only an irregular request needs its impressions looked at one by one.
select
    *,
    outcome <> 'used' or has_repeats or is_id_shared or first_position + position_shift < 1
        as is_irregular
from judged
