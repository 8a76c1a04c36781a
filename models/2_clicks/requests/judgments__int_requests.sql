{{ config(enabled=has_click_log()) }}
{{ scratch() }}
-- Each request as a few integers, with whether it is used or why it is set aside.
with logged as (
    select
        *,
        {{ day_of('shown_at') }} as day,
        {{ dialect().fast_hash('request_id') }} as request_id_key
    from {{ ref('judgments__int_logged_requests') }}
),

queries as (
    select
        *,
        {{ is_placeholder_query('query') }} as is_placeholder
    from {{ ref('judgments__int_logged_queries') }}
),

click_horizon as (
    {% if has_click_feed() %}
    select * from {{ ref('judgments__int_click_horizon') }}
    {% else %}
    select cast(null as timestamp) as waiting_from
    {% endif %}
),

repeating_ids as (
    select * from {{ ref('judgments__int_repeating_ids') }}
),

overused_ids as (
    select * from {{ ref('judgments__int_overused_ids') }}
),

replaced_lists as (
    select * from {{ ref('judgments__int_replaced_lists') }}
),

overlaid_lists as (
    select * from {{ ref('judgments__int_overlaid_lists') }}
),

busy_hours as (
    select
        user_hash,
        day
    from logged
    where has_client and shown_at is not null
    group by user_hash, day, date_trunc('hour', shown_at)
    having count(*) >= nullif({{ setting('bot_searches_per_hour') }}, 0)
),

bots as (
    select distinct * from busy_hours
),

-- One stray list cannot change how an application counts, but a file may mix both ways.
conventions as (
    select
        day,
        coalesce(application, '') as application,
        {{ ratio(count_where('first_position = 0'), count_where('first_position <= 1')) }}
            as share_from_zero
    from logged
    group by 1, 2
),

judged as (
    select
        logged.*,
        queries.query_id,
        replaced_lists.replaced_at,
        repeating_ids.request_id_key is not null as has_repeats,
        {% if setting('first_position') == 'auto' %}
        case
            when conventions.share_from_zero > 0.95 then 1
            when conventions.share_from_zero < 0.05 then 0
            when logged.first_position <= 1 then 1 - logged.first_position
            when conventions.share_from_zero > 0.5 then 1
            else 0
        end as position_shift,
        {% else %}
        1 - {{ setting('first_position') }} as position_shift,
        {% endif %}
        case
            when {{ is_in_future('logged.day') }} then 'dated_ahead'
            when overused_ids.day is not null then 'overused_request_id'
            when queries.query = '' then 'missing_query'
            when queries.is_placeholder then 'placeholder_query'
            when bots.user_hash is not null then 'bot'
            {% if not setting('keep_refined_requests') %}
            when logged.is_filtered then 'filtered'
            when logged.is_resorted then 'resorted'
            {% endif %}
            when replaced_lists.is_unseen then 'replaced_at_once'
            when logged.first_position is null then 'no_results'
            when overlaid_lists.request_key is not null then 'shared_positions'
            when logged.shown_at >= click_horizon.waiting_from then 'awaiting_clicks'
            else 'used'
        end as outcome
    from logged
    inner join queries on logged.query = queries.spelling and logged.context = queries.context
    inner join conventions
        on
            logged.day = conventions.day
            and coalesce(logged.application, '') = conventions.application
    left join bots on logged.user_hash = bots.user_hash and logged.day = bots.day
    left join replaced_lists on logged.request_key = replaced_lists.request_key
    left join overlaid_lists on logged.request_key = overlaid_lists.request_key
    left join repeating_ids on logged.request_id_key = repeating_ids.request_id_key
    left join overused_ids
        on logged.request_id_key = overused_ids.request_id_key and logged.day = overused_ids.day
    cross join click_horizon
)

select
    request_key,
    request_id_key,
    session_key,
    user_hash,
    has_client,
    query_id,
    day,
    shown_at,
    last_page_at,
    replaced_at,
    {{ "coalesce(segment, 'unknown')" if setting('segment_by') else as_text("'all'") }} as segment,
    position_shift,
    counts_per_page,
    outcome,
    outcome <> 'used' or has_repeats or first_position + position_shift < 1 as is_irregular,
    is_id_shared
from judged
