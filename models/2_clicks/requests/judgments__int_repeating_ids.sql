{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- The request ids under which a document was logged twice. Only suspects are looked at, and only
-- by hashes, since on a site with long lists every request is one.
{% set hash = dialect().fast_hash %}
with suspects as (
    select distinct {{ hash('request_id') }} as request_id_key
    from {{ ref('judgments__int_logged_requests') }}
    where may_repeat
),

repeats as (
    select suspects.request_id_key
    from {{ ref('judgments__stg_impressions') }} as impressions
    inner join suspects on {{ hash('impressions.request_id') }} = suspects.request_id_key
    where {{ is_read('impressions.shown_at') }}
    group by suspects.request_id_key, {{ hash('impressions.doc_id') }}
    having count(*) > 1
)

select distinct request_id_key from repeats
