-- What each source would publish, as grades and as pairs, beside what it has published. The checks
-- read this, and judgments__int_decisions then adds whether it is published.
{% set pair_hash = dialect().hash60("concat_ws(':', " ~ [
    as_text('query_id'), 'kind', as_text(millionths('weight')), as_text('length(preferred_doc_id)'),
    'preferred_doc_id', 'other_doc_id', "coalesce(model, '')", "coalesce(prompt_template, '')",
    "coalesce(chunking_version, '')",
] | join(', ') ~ ')') %}
with traffic as (
    {{ traffic() }}
),

versions as (
    {{ earlier_versions() }}
),

current_grades as (
    select made.*
    from ({{ stored('judgments__versions',
        text='source aliases calibration human_grades_hash', bigint='build_id') }}) as made
    inner join versions using (source, build_id)
    where versions.product = 'grades' and versions.is_current
),

current_labels as (
    select labels.*
    from ({{ stored('judgments__stored_labels', text='source doc_id absence',
        bigint='build_id query_id', integer='grade') }}) as labels
    inner join current_grades using (source, build_id)
),

pooling as (
    select
        '[' || coalesce(
            {{ dialect().join_sorted(message('[<alias_id>, <query_id>]'), 'alias_id') }}, ''
        ) || ']' as aliases
    from ({{ aliases() }}) as given
),

-- The hash names a set of grades or pairs, so the same set is never published twice in a row.
contents as (
    select
        source,
        'grades' as product,
        count(*) as size,
        count(distinct query_id) as queries,
        {{ content_hash('candidates') }} as content_hash,
        count(current_labels.grade) as regraded,
        count(case when candidates.grade <> current_labels.grade then 1 end) as changed_grades,
        bool_or(absences.absence is distinct from current_labels.absence) as has_other_absences
    from {{ ref('judgments__candidates') }} as candidates
    left join current_labels using (source, query_id, doc_id)
    left join {{ ref('judgments__int_support') }} as absences using (source, query_id, doc_id)
    where candidates.grade is not null
    group by source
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
    from {{ ref('judgments__pairs') }}
    group by source
),

precedents as (
    select
        source,
        product,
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
    group by source, product
),

-- The results of a query that was asked once are not listed, and each had one impression.
volumes as (
    select
        source,
        count(distinct {{ fast_hash('query_id, doc_id') }}) filter (where query_id is not null)
        + {{ total('case when query_id is null then impressions end') }} as candidates,
        sum(impressions) as impressions,
        sum(clicks) as clicks,
        sum(satisfied_clicks) as satisfied_clicks
    from {{ ref('judgments__int_position_counts') }}
    group by source
),

windows as (
    select
        source,
        sum(requests) as requests,
        sum(clicks_with_dwell) as clicks_with_dwell,
        sum(satisfied_by_dwell) as satisfied_by_dwell,
        sum(satisfied_by_no_return) as satisfied_by_no_return,
        min(nullif(day, {{ undated() }})) as window_start,
        max(nullif(day, {{ undated() }})) as window_end
    from traffic
    group by source
)

{% set decimal = as_text('cast(fit.%s as decimal(18, 6))') %}
select
    verdicts.source,
    verdicts.product,
    verdicts.anchor_set,
    verdicts.human_grades,
    verdicts.human_grades_hash,
    verdicts.status as verdict,
    verdicts.reason,
    (select max(builds.build_id) from {{ ref('judgments__builds') }} as builds) as build_id,
    {% for table, names in {
        'volumes': 'candidates impressions clicks satisfied_clicks',
        'windows': 'requests clicks_with_dwell satisfied_by_dwell satisfied_by_no_return',
        'contents': 'size queries regraded changed_grades',
    }.items() %}
    {% for name in names.split() %}
    cast(coalesce({{ table }}.{{ name }}, 0) as bigint) as {{ name }},
    {% endfor %}
    {% endfor %}
    windows.window_start,
    windows.window_end,
    last_day.requests as last_day_requests,
    contents.content_hash,
    case when verdicts.source = 'clicks' then site.returns_logged end as returns_logged,
    case
        when verdicts.source = 'citations' then 'not_for_citations'
        else coalesce(fit.outcome, 'no_human_grades')
    end as calibration,
    case
        when fit.outcome = 'used'
            then
                '{"intercept": ' || {{ decimal % 'intercept' }}
                {% for name in signal_names() %}
                || ', "{{ name }}": ' || {{ decimal % (name ~ '_weight') }}
                {% endfor %}
                || '}'
        else '{"share_of_best": 1}'
    end as weights,
    case
        when fit.outcome = 'used'
            then {{ message('[<%s>, <%s>, <%s>]' % (
                decimal % 'cutoff_1', decimal % 'cutoff_2', decimal % 'cutoff_3')) }}
        else '{{ tojson(setting("grade_cutoffs")) }}'
    end as cutoffs,
    -- The fit rests on other human grades than the current version's did.
    coalesce('used' in (fit.outcome, current_grades.calibration), false)
    and (verdicts.human_grades_hash is distinct from current_grades.human_grades_hash)
        as is_recalibrated,
    precedents.current_version,
    precedents.retracted_as,
    cast(coalesce(precedents.last_version, 0) + 1 as integer) as next_version,
    pooling.aliases,
    -- A ranker's score also rests on a version's aliases and absences, if it recorded them.
    coalesce(precedents.is_unchanged, false) and (
        verdicts.product = 'pairs' or current_grades.aliases is null
        or (current_grades.aliases = pooling.aliases and not contents.has_other_absences)
    ) as is_unchanged,
    case
        when coalesce(volumes.satisfied_clicks, 0) < {{ setting('min_events') }}
            then 'too_few_events'
        when contents.size is null then 'nothing_to_publish'
        when
            precedents.retracted_as is not null and precedents.is_unchanged is not true
            and not {{ setting('accept_changes') }}
            then 'retracted'
    end as hold_reason
from {{ ref('judgments__int_verdicts') }} as verdicts
left join contents using (source, product)
left join precedents using (source, product)
left join volumes using (source)
left join windows using (source)
left join current_grades using (source)
left join ({{ calibration() }}) as fit using (source)
left join traffic as last_day
    on verdicts.source = last_day.source and windows.window_end = last_day.day
cross join pooling
cross join {{ ref('judgments__int_site_habits') }} as site
where verdicts.is_deciding
