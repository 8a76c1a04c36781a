-- Segment's events carry neither a session nor a request. A session ends after 30 quiet minutes,
-- a list belongs to the latest search in it, and an action to the latest list.

{% set text = dbt.type_string() %}

with events as (
    {% for table, step, query, list_id, product_id in [
        ('products_searched', 1, 'query', 'null', 'null'),
        ('product_list_viewed', 2, 'null', 'list_id', 'null'),
        ('product_clicked', 3, 'null', 'null', 'product_id'),
        ('product_added', 4, 'null', 'null', 'product_id'),
    ] %}
    select
        id,
        anonymous_id,
        timestamp as occurred_at,
        '{{ table }}' as event,
        {{ step }} as step,
        cast({{ query }} as {{ text }}) as query,
        cast({{ list_id }} as {{ text }}) as list_id,
        cast({{ product_id }} as {{ text }}) as product_id
    from {{ source('segment', table) }}
    {{ 'union' if not loop.last }}
    {% endfor %}
),

gaps as (
    select
        *,
        occurred_at > lag(occurred_at) over (
            partition by anonymous_id order by occurred_at, step, id
        ) + interval '30' minute as starts_session
    from events
),

numbered as (
    select
        *,
        count(case when starts_session then 1 end) over so_far as session_number,
        count(case when step = 1 then 1 end) over so_far as search_number,
        count(case when step = 2 then 1 end) over so_far as list_number
    from gaps
    window so_far as (partition by anonymous_id order by occurred_at, step, id)
),

queried as (
    select
        *,
        max(query) over (partition by anonymous_id, session_number, search_number) as latest_query
    from numbered
)

select
    id,
    event,
    occurred_at,
    anonymous_id,
    product_id,
    latest_query as query,
    -- Numbers would change as old events expire; the id of the first event does not.
    first_value(id) over (
        partition by anonymous_id, session_number order by occurred_at, step, id
    ) as session_id,
    -- Null after any other list, such as a category page. Put your own list_id here.
    max(case when list_id = 'search_results' and latest_query is not null then id end) over (
        partition by anonymous_id, session_number, list_number
    ) as request_id
from queried
