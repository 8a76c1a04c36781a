{{ scratch(enabled=has_click_log()) }}
-- One row per request that its client followed with another, or had made before. `outcome` is why
-- it is set aside, if it is, and `replaced_at` is when another query took its place.
{% set list = fast_hash('query_id, list_key, first_position') %}
{% set need = fast_hash('user_hash, query_id, day, first_position') %}
{% set most = setting('max_daily_searches') %}
{% set logged = ref('judgments__int_logged_requests') %}
with successions as (
    select
        request_key,
        spelling,
        is_clicked,
        shown_at,
        -- A time that is only a date says nothing of how quickly things happened.
        shown_at <> date_trunc('day', shown_at) as has_time,
        lead(spelling) over in_order as next_spelling,
        lead(is_first_page) over in_order as is_next_a_first_page,
        lead(shown_at) over in_order as next_at,
        {{ micros_between('shown_at', 'lead(shown_at) over in_order') }} as microseconds,
        lead({{ list }}) over in_order = {{ list }} as is_next_the_same,
        lag(case when is_clicked then {{ list }} end) over in_order = {{ list }}
        and shown_at < lag(shown_at) over in_order + interval '5' second as repeats_clicked_list
    from {{ logged }}
    where has_client and shown_at is not null
    window in_order as (
        partition by
            {{ fast_hash('case when has_session then session_key else user_hash end, context') }}
        order by shown_at, length(spelling), {{ dialect().byte_order('request_id') }}
    )
),

-- The same list again within seconds is one search, and the copy that has its clicks stands for it.
-- Another list that came at once left this one unseen, as `te` is on the way to `tent`. But coarse
-- clocks tie unrelated searches, and one page may send two together. So a quick successor counts
-- only if it looks like typing, or if it came within a second but not in the same instant.
followed as (
    select
        request_key,
        case when microseconds >= 2000000 and next_spelling <> spelling then next_at end
            as replaced_at,
        case
            when not has_time then null
            when repeats_clicked_list or (is_next_the_same and microseconds < 5000000)
                then case when not is_clicked then 'duplicate' end
            when microseconds >= {{ setting('min_view_seconds') * 1000000 }} then null
            when
                (next_spelling <> spelling or is_next_a_first_page)
                and microseconds between 100000 and 999999
                or next_spelling <> spelling and (
                    left(next_spelling, length(spelling)) = spelling
                    or (left(spelling, length(next_spelling)) = next_spelling and microseconds > 0)
                )
                then 'replaced_at_once'
        end as outcome
    from successions
),

-- A monitor that asks one query every five minutes would outweigh hundreds of people. A copy,
-- or a list that nobody saw, is no search and uses up none of the client's turns.
numbered as (
    select
        request_key,
        row_number() over (
            partition by {{ need }} order by shown_at, {{ dialect().byte_order('request_id') }}
        ) as nth
    from {{ logged }}
    left join followed using (request_key)
    where followed.outcome is null and has_client and is_first_page and {{ need }} in (
        select {{ need }} from {{ logged }}
        where has_client
        group by 1
        having count(*) > {{ most }}
    )
)

select
    request_key,
    replaced_at,
    case when nth > {{ most }} then 'repeated_search' else followed.outcome end as outcome
from followed
full outer join numbered using (request_key)
where replaced_at is not null or followed.outcome is not null or nth > {{ most }}
