{{ ledger(publishes=true) }}
-- depends_on: {{ ref('judgments__stored_labels') }}
-- What each version of grades was made with. This row is what makes its labels visible.
{% set listed = dialect().join_sorted('used.name', dialect().byte_order('used.name')) %}
with answers as (
    {{ ref_or_empty('judgments__int_answers', has_input('retrievals'),
        text='outcome model prompt_template chunking_version') }}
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
    decisions.version,
    decisions.content_hash,
    {{ now_utc() }} as published_at,
    decisions.build_id,
    builds.is_demo,
    decisions.status,
    decisions.size as labels,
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
        from (
            select distinct answers.{{ name }} as name from answers
            where answers.outcome = 'used'
        ) as used
    ) end as {{ name }},
    {% endfor %}
    decisions.anchor_set,
    decisions.human_grades,
    decisions.human_grades_hash,
    agreement.pairs,
    agreement.exact,
    agreement.within_one,
    agreement.kappa,
    agreement.pairwise_accuracy,
    agreement.mistakes_caught,
    -- A curve that the user supplied or chose is their own claim, and two scores use none.
    case
        when {{ setting('score') == 'ctr' }} then false
        when decisions.source = 'citations'
            then
                curves.curve_method = 'flat'
                and {{ setting('citation_curve') == 'auto' }}
        else
            curves.curve_method = 'seed'
            and {{ setting('score') != 'sdbn' and not is_named('seed_curve') }}
    end as is_curve_assumed,
    decisions.returns_logged,
    decisions.calibration,
    decisions.weights,
    decisions.cutoffs,
    decisions.aliases
from {{ ref('judgments__int_decisions') }} as decisions
inner join {{ ref('judgments__builds') }} as builds using (build_id)
inner join curves using (source)
inner join {{ ref('judgments__agreement') }} as agreement using (source)
where
    decisions.product = 'grades' and decisions.outcome = 'published'
    and agreement.labels = 'derived' and agreement.is_gating
