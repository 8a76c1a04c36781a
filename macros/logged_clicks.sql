{#- Each click that this run reads, with its day and a key that identical rows share. It is a query,
    not a table, since each of its readers needs other columns of it. -#}
{% macro logged_clicks() -%}
{%- set day = day_of('coalesce(clicks.clicked_at, request_times.shown_at)') %}
select
    clicks.*,
    {{ day }} as day,
    overused.day is not null as is_id_overused,
    {{ fast_hash('clicks.request_id, clicks.doc_id, clicks.clicked_at,
        clicks.dwell_seconds, clicks.fault, clicks.detail, clicks.input') }} as click_key
from {{ ref('judgments__stg_clicks') }} as clicks
left join {{ ref('judgments__int_request_times') }} as request_times using (request_id)
left join (
    select distinct request_id, day from {{ ref('judgments__int_logged_requests') }} where is_id_overused
) as overused on clicks.request_id = overused.request_id and {{ day }} = overused.day
where {{ is_read('clicks.clicked_at', 'request_times.shown_at') }}
{%- endmacro %}
