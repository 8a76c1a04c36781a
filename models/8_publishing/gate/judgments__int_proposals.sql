-- What each source would publish, as grades and as pairs, beside what it has published.
{% set pair_hash = dialect().hash60("concat_ws(':', " ~ [
    as_text('query_id'), 'kind', as_text(millionths('weight')), as_text('length(preferred_doc_id)'),
    'preferred_doc_id', 'other_doc_id', "coalesce(model, '')", "coalesce(prompt_template, '')",
    "coalesce(chunking_version, '')",
] | join(', ') ~ ')') %}
with candidates as (
    select * from {{ ref('judgments__candidates') }}
),

verdicts as (
    select * from {{ ref('judgments__int_verdicts') }}
    where is_deciding
),

traffic as (
    select * from {{ ref('judgments__int_traffic') }}
),

versions as (
    select * from {{ ref('judgments__int_earlier_versions') }}
),

stored_labels as (
    {{ stored('judgments__stored_labels', {
        'source': 'text', 'build_id': 'bigint', 'query_id': 'bigint', 'doc_id': 'text',
        'grade': 'integer', 'absence': 'text',
    }) }}
),

current_labels as (
    select stored_labels.*
    from stored_labels
    inner join versions using (source, build_id)
    where versions.product = 'grades' and versions.is_current
),

pooling as (
    select
        '[' || coalesce({{ dialect().join_sorted(message('[<alias_id>, <query_id>]'), 'alias_id') }}, '')
        || ']' as aliases
    from ({{ aliases() }}) as given
),

current_aliases as (
    select made.*
    from (
        {{ stored('judgments__versions', {'source': 'text', 'build_id': 'bigint', 'aliases': 'text'}) }}
    ) as made
    inner join versions using (source, build_id)
    where versions.product = 'grades' and versions.is_current
),

contents as (
    select
        candidates.source,
        'grades' as product,
        count(*) as size,
        count(distinct candidates.query_id) as queries,
        {{ content_hash('candidates') }} as content_hash,
        count(current_labels.grade) as regraded,
        count(case when candidates.grade <> current_labels.grade then 1 end) as changed_grades,
        bool_or(absences.absence is distinct from current_labels.absence) as has_other_absences
    from candidates
    left join current_labels using (source, query_id, doc_id)
    left join {{ ref('judgments__int_absences') }} as absences using (source, query_id, doc_id)
    where candidates.grade is not null
    group by candidates.source
    union all
    select
        source,
        'pairs' as product,
        count(*) as size,
        null as queries,
        md5({{ as_text('sum(cast(' ~ pair_hash ~ ' as decimal(28, 0)))') }}) as content_hash,
        null as regraded,
        null as changed_grades,
        null as has_other_absences
    from {{ ref('judgments__int_weighted_pairs') }}
    group by source
),

precedents as (
    select
        versions.source,
        versions.product,
        max(versions.version) as last_version,
        max(case when versions.is_current then versions.version end) as current_version,
        bool_or(versions.is_current and versions.content_hash = contents.content_hash)
            as is_unchanged,
        max(case
            when versions.is_retracted and versions.content_hash = contents.content_hash
                then versions.version
        end) as retracted_as
    from versions
    left join contents using (source, product)
    group by versions.source, versions.product
),

volumes as (
    select
        source,
        cast(sum(impressions) as bigint) as impressions,
        cast(sum(clicks) as bigint) as clicks,
        cast(sum(satisfied_clicks) as bigint) as satisfied_clicks,
        count(*) as candidates
    from candidates
    group by source
),

windows as (
    select
        source,
        cast(sum(requests) as bigint) as requests,
        sum(clicks_with_dwell) as clicks_with_dwell,
        sum(satisfied_by_dwell) as satisfied_by_dwell,
        sum(satisfied_by_no_return) as satisfied_by_no_return,
        min(nullif(day, {{ undated() }})) as window_start,
        max(nullif(day, {{ undated() }})) as window_end
    from traffic
    group by source
)

select
    verdicts.source,
    verdicts.product,
    (select max(builds.build_id) from {{ ref('judgments__builds') }} as builds) as build_id,
    coalesce(windows.requests, 0) as requests,
    coalesce(volumes.impressions, 0) as impressions,
    coalesce(volumes.clicks, 0) as clicks,
    coalesce(volumes.satisfied_clicks, 0) as satisfied_clicks,
    cast(coalesce(windows.clicks_with_dwell, 0) as bigint) as clicks_with_dwell,
    cast(coalesce(windows.satisfied_by_dwell, 0) as bigint) as satisfied_by_dwell,
    cast(coalesce(windows.satisfied_by_no_return, 0) as bigint) as satisfied_by_no_return,
    coalesce(volumes.candidates, 0) as candidates,
    coalesce(contents.size, 0) as size,
    coalesce(contents.queries, 0) as queries,
    coalesce(contents.regraded, 0) as regraded,
    coalesce(contents.changed_grades, 0) as changed_grades,
    windows.window_start,
    windows.window_end,
    last_day.requests as last_day_requests,
    contents.content_hash,
    scoring.returns_logged,
    scoring.calibration,
    scoring.weights,
    scoring.cutoffs,
    verdicts.human_grades_hash,
    precedents.current_version,
    precedents.retracted_as,
    cast(coalesce(precedents.last_version, 0) + 1 as integer) as next_version,
    {{ as_text('pooling.aliases') }} as aliases,
    -- A ranker's score also rests on a version's aliases and absences, if it recorded them.
    coalesce(precedents.is_unchanged, false) and (
        current_aliases.aliases is null
        or (current_aliases.aliases = pooling.aliases and not contents.has_other_absences)
    ) as is_unchanged,
    case
        when coalesce(volumes.satisfied_clicks, 0) < {{ setting('min_events') }}
            then 'too_few_events'
        when contents.size is null then 'nothing_to_publish'
        when
            precedents.retracted_as is not null and precedents.is_unchanged is not true
            and not {{ setting('accept_changes') | lower }}
            then 'retracted'
    end as hold_reason
from verdicts
cross join pooling
inner join {{ ref('judgments__int_scoring') }} as scoring on verdicts.source = scoring.source
left join volumes on verdicts.source = volumes.source
left join contents on verdicts.source = contents.source and verdicts.product = contents.product
left join precedents
    on verdicts.source = precedents.source and verdicts.product = precedents.product
left join current_aliases
    on verdicts.source = current_aliases.source and verdicts.product = 'grades'
left join windows on verdicts.source = windows.source
left join traffic as last_day
    on verdicts.source = last_day.source and windows.window_end = last_day.day
