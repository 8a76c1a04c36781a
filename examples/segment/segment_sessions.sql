-- Segment's events carry no session. Here one ends after 30 quiet minutes.

{% set text = dbt.type_string() %}

with events as (
    {% for table, step, own_columns in [
        ('products_searched', 1, ['query']),
        ('product_list_viewed', 2, ['list_id', 'products']),
        ('product_clicked', 3, ['product_id']),
        ('product_added', 4, ['product_id']),
    ] %}
    {# Segment adds a column only once an event has had a value for it. #}
    {% set present = adapter.get_columns_in_relation(source('segment', table))
        | map(attribute='name') | map('lower') | list if execute else [] %}
    select
        id,
        timestamp as occurred_at,
        '{{ table }}' as event,
        {% for column in ['anonymous_id', 'user_id'] %}
        nullif(cast({{ column if column in present else 'null' }} as {{ text }}), '')
            as {{ column }},
        {% endfor %}
        {% for column in ['query', 'list_id', 'products', 'product_id'] %}
        cast({{ column if column in own_columns else 'null' }} as {{ text }}) as {{ column }},
        {% endfor %}
        {{ step }} as step
    from {{ source('segment', table) }}
    {{ 'union' if not loop.last }}
    {% endfor %}
),

devices as (
    select
        *,
        count(anonymous_id) over (partition by user_id order by occurred_at, step, id)
            as device_number
    from events
),

-- An event from a server has only a user_id, and joins that user's latest device. An event with
-- neither id stands alone.
visitors as (
    select
        *,
        coalesce(
            anonymous_id,
            case
                when user_id is not null
                    then max(anonymous_id) over (partition by user_id, device_number)
            end,
            user_id,
            id
        ) as visitor_id
    from devices
),

gaps as (
    select
        *,
        occurred_at > lag(occurred_at) over (
            partition by visitor_id order by occurred_at, step, id
        ) + interval '30' minute as starts_session
    from visitors
),

numbered as (
    select
        *,
        row_number() over so_far as turn,
        count(case when starts_session then 1 end) over so_far as session_number
    from gaps
    window so_far as (partition by visitor_id order by occurred_at, step, id)
)

select
    id,
    event,
    occurred_at,
    visitor_id,
    -- Numbers would change as old events expire; the id of the first event does not.
    first_value(id) over (partition by visitor_id, session_number order by turn) as session_id,
    turn,
    query,
    list_id,
    products,
    product_id
from numbered
