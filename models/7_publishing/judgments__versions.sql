{{ ledger(publishes=true) }}
{% set listed = dialect().join_sorted('used.name', dialect().byte_order('used.name')) %}
with decisions as (
    select * from {{ ref('judgments__decisions') }}
    where outcome = 'published'
),

stored_labels as (
    select * from {{ ref('judgments__stored_labels') }}
),

builds as (
    select * from {{ ref('judgments__builds') }}
),

anchors as (
    select * from {{ ref('judgments__anchors') }}
    where is_gating
),

answers as (
    select * from {{ ref('judgments__answers') }}
    where outcome = 'used'
),

published as (
    {{ stored('judgments__versions', {'source': 'text', 'version': 'integer'}) }}
),

-- Run alone, or over candidates that have changed since, this model must not publish.
written as (
    select
        stored_labels.source,
        {{ content_hash('stored_labels') }} as content_hash
    from stored_labels
    inner join decisions using (source, build_id)
    group by stored_labels.source
),

curves as (
    select
        source,
        min(method) as curve_method,
        '[' || {{ dialect().join_sorted(
            "'{\"segment\": ' || " ~ dialect().json_string('segment')
            ~ " || ', \"position\": ' || " ~ as_text('position')
            ~ " || ', \"propensity\": ' || " ~ as_text('cast(propensity as decimal(18, 6))') ~ " || '}'",
            dialect().byte_order('segment') ~ ', position') }} || ']' as curve
    from {{ ref('judgments__propensities') }}
    where is_used
    group by source
)

select
    decisions.source,
    cast(decisions.next_version as integer) as version,
    decisions.content_hash,
    {{ now_utc() }} as published_at,
    decisions.build_id,
    builds.is_demo,
    decisions.status,
    decisions.labels,
    decisions.queries,
    builds.settings,
    curves.curve_method,
    curves.curve,
    decisions.window_start,
    decisions.window_end,
    decisions.clicks_with_dwell > 0 as dwell_measured,
    {% for name in population_columns() %}
    case when decisions.source = 'citations' then (
        select nullif({{ listed }}, '')
        from (select distinct answers.{{ name }} as name from answers) as used
    ) end as {{ name }},
    {% endfor %}
    decisions.anchor_set,
    anchors.human_grades,
    anchors.human_grades_hash,
    decisions.{{ agreement_columns() | join(', decisions.') }}
from decisions
inner join written
    on decisions.source = written.source and decisions.content_hash = written.content_hash
inner join builds on decisions.build_id = builds.build_id
inner join anchors on decisions.source = anchors.source
inner join curves on decisions.source = curves.source
left join published
    on decisions.source = published.source and decisions.next_version = published.version
where published.version is null
