{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- An id such as `undefined` names no request, so no click can be traced by it.
select
    {{ dialect().fast_hash('request_id') }} as request_id_key,
    {{ day_of('shown_at') }} as day
from {{ ref('judgments__int_logged_requests') }}
where is_id_shared
group by 1, 2
having sum(clients) >= 100
