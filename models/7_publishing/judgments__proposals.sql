-- What each source would publish, beside what it has published.
with candidates as (
    select * from {{ ref('judgments__candidates') }}
),

anchors as (
    select * from {{ ref('judgments__anchors') }}
),

traffic as (
    select * from {{ ref('judgments__traffic') }}
),

retractions as (
    select * from {{ ref('judgments__retractions') }}
),

versions as (
    {{ stored('judgments__versions', {
        'source': 'text', 'version': 'integer', 'build_id': 'bigint', 'content_hash': 'text',
    }) }}
),

stored_labels as (
    {{ stored('judgments__stored_labels', {
        'source': 'text', 'build_id': 'bigint', 'query_id': 'bigint', 'doc_id': 'text', 'grade': 'integer',
    }) }}
),

current_versions as (
    select *
    from (
        select
            versions.*,
            row_number() over (partition by versions.source order by versions.version desc)
                as recency
        from versions
        left join retractions using (source, version)
        where retractions.version is null
    ) as standing
    where recency = 1
),

current_labels as (
    select stored_labels.*
    from stored_labels
    inner join current_versions using (source, build_id)
),

volumes as (
    select
        source,
        {% for name in ['impressions', 'clicks', 'satisfied_clicks'] %}
        {{ total(name) }} as {{ name }},
        {% endfor %}
        count(*) as candidates
    from candidates
    group by source
),

graded as (
    select
        candidates.source,
        count(*) as labels,
        count(distinct candidates.query_id) as queries,
        {{ content_hash('candidates') }} as content_hash,
        count(current_labels.grade) as regraded,
        {{ count_where('candidates.grade <> current_labels.grade') }} as changed_grades
    from candidates
    left join current_labels using (source, query_id, doc_id)
    where candidates.grade is not null
    group by candidates.source
),

windows as (
    select
        source,
        {% for name in [
            'requests', 'clicks_with_dwell', 'satisfied_by_dwell', 'satisfied_by_no_return',
        ] %}
        {{ total(name) }} as {{ name }},
        {% endfor %}
        min(nullif(day, {{ undated() }})) as window_start,
        max(nullif(day, {{ undated() }})) as window_end
    from traffic
    group by source
)

select
    anchors.source,
    (select max(builds.build_id) from {{ ref('judgments__builds') }} as builds) as build_id,
    {% for name in [
        'windows.requests', 'volumes.impressions', 'volumes.clicks', 'volumes.satisfied_clicks',
        'windows.clicks_with_dwell', 'windows.satisfied_by_dwell', 'windows.satisfied_by_no_return',
        'volumes.candidates', 'graded.labels', 'graded.queries', 'graded.regraded',
        'graded.changed_grades',
    ] %}
    coalesce({{ name }}, 0) as {{ name.split('.')[1] }},
    {% endfor %}
    windows.window_start,
    windows.window_end,
    last_day.requests as last_day_requests,
    graded.content_hash,
    current_versions.version as current_version,
    coalesce(graded.content_hash = current_versions.content_hash, false) as is_unchanged,
    (
        select max(versions.version) from versions
        inner join retractions using (source, version)
        where anchors.source = versions.source and graded.content_hash = versions.content_hash
    ) as retracted_as,
    coalesce((
        select max(versions.version) from versions
        where anchors.source = versions.source
    ), 0) + 1 as next_version
from anchors
left join volumes on anchors.source = volumes.source
left join graded on anchors.source = graded.source
left join windows on anchors.source = windows.source
left join traffic as last_day
    on anchors.source = last_day.source and windows.window_end = last_day.day
left join current_versions on anchors.source = current_versions.source
where anchors.is_gating
