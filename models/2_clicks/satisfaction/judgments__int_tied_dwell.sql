{{ config(materialized='ephemeral', enabled=has_click_log()) }}
-- A return ends a dwell at the very instant of the click, and all else only when strictly later.
-- Another click on the same result ends nothing.
{% set result = dialect().fast_hash('steps.request_key, steps.doc_key') %}
with steps as (
    select * from {{ ref('judgments__int_next_activities') }}
    where is_tied
),

instants as (
    select
        steps.session_key,
        steps.moment,
        max(steps.next_moment) as next_moment,
        case
            when count(steps.request_key) = count(*) and min({{ result }}) = max({{ result }})
                then min({{ result }})
        end as only_result
    from steps
    group by steps.session_key, steps.moment
),

followed as (
    select
        *,
        case
            when (lead(moment) over in_order) = next_moment then lead(only_result) over in_order
        end as next_only_result
    from instants
    window in_order as (partition by session_key order by moment)
),

-- A run of clicks on one result lasts until something else happens.
runs as (
    select
        *,
        min(case when only_result = next_only_result then null else next_moment end) over (
            partition by session_key order by moment desc
            rows between unbounded preceding and 1 preceding
        ) as next_run_ended_at
    from followed
),

returned as (
    select distinct
        session_key,
        moment,
        doc_key
    from steps
    where request_key is null and doc_key is not null
)

select
    steps.request_key,
    steps.doc_key,
    steps.page_offset,
    steps.position,
    steps.original_position,
    steps.moment,
    case
        when from_it.doc_key is not null or from_any.doc_key is not null then steps.moment
        when runs.next_only_result = {{ result }} then runs.next_run_ended_at
        else runs.next_moment
    end as ended_at
from steps
inner join runs on steps.session_key = runs.session_key and steps.moment = runs.moment
{% for name, doc_key in [('from_it', 'steps.doc_key'), ('from_any', '-1')] %}
left join returned as {{ name }}
    on
        steps.session_key = {{ name }}.session_key and steps.moment = {{ name }}.moment
        and {{ name }}.doc_key = {{ doc_key }}
{% endfor %}
where steps.position is not null
