with logged as (
    select
        *,
        {{ day_of('shown_at') }} as day,
        {{ dialect().fast_hash('request_id') }} as request_id_key,
        coalesce(user_id, session_id) as client_id
    from {{ ref('judgments__logged_requests') }}
),

queries as (
    select * from {{ ref('judgments__logged_queries') }}
),

click_horizon as (
    select * from {{ ref('judgments__click_horizon') }}
),

repeating_ids as (
    select * from {{ ref('judgments__repeating_ids') }}
),

busy_hours as (
    select
        client_id,
        day
    from logged
    where client_id is not null and shown_at is not null
    group by client_id, day, date_trunc('hour', shown_at)
    having count(*) >= nullif({{ setting('bot_searches_per_hour') }}, 0)
),

bots as (
    select distinct * from busy_hours
),

reused_ids as (
    select request_id_key from logged
    group by request_id_key
    having count(*) > 1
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
        reused_ids.request_id_key is not null as is_id_reused,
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
            when queries.query = '' then 'missing_query'
            when bots.client_id is not null then 'bot'
            {% if not setting('keep_refined_requests') %}
            when logged.is_filtered then 'filtered'
            when logged.is_resorted then 'resorted'
            {% endif %}
            when logged.shown_at >= click_horizon.waiting_from then 'awaiting_clicks'
            else 'used'
        end as outcome
    from logged
    inner join queries on logged.query = queries.spelling and logged.context = queries.context
    inner join conventions
        on
            logged.day = conventions.day
            and coalesce(logged.application, '') = conventions.application
    left join bots on logged.client_id = bots.client_id and logged.day = bots.day
    left join reused_ids on logged.request_id_key = reused_ids.request_id_key
    left join repeating_ids on logged.request_id_key = repeating_ids.request_id_key
    cross join click_horizon
)

select
    request_key,
    request_id_key,
    {{ session_key('session_id', 'request_id') }} as session_key,
    {{ dialect().hash60('coalesce(client_id, request_id)') }} as user_hash,
    client_id is not null as has_client,
    query_id,
    day,
    shown_at,
    {{ "coalesce(segment, 'unknown')" if setting('segment_by') else as_text("'all'") }} as segment,
    position_shift,
    counts_per_page,
    outcome,
    outcome <> 'used' or has_repeats or first_position + position_shift < 1 as is_irregular,
    is_id_reused
from judged
