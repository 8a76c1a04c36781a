{% set min_pairs = 30 %}
{#- The test across queries needs a few of them to pass labels, and more before failing it says
    anything about the labels. -#}
{% set queries_to_pass, queries_to_fail = 5, 10 %}
{% set must_be_anchored = 'false' if setting('allow_unanchored')
    else 'anchored_sources.source is not null and anchors.is_gating' %}
with anchors as (
    select * from {{ ref('judgments__anchors') }}
),

figures as (
    select * from {{ ref('judgments__agreement_figures') }}
),

leads as (
    select * from {{ ref('judgments__baseline_leads') }}
),

broken_sources as (
    select distinct source from {{ ref('judgments__input_faults') }}
    where is_fatal
),

earlier_runs as (
    {{ stored('judgments__finished_runs', {
        'source': 'text', 'status': 'text', 'outcome': 'text',
    }) }}
    union all
    select
        source,
        status,
        'published' as outcome
    from ({{ stored('judgments__versions', {'source': 'text', 'status': 'text'}) }}) as versions
),

anchored_sources as (
    select distinct source from earlier_runs
    where status in ('pass', 'warn') and outcome in ('published', 'unchanged')
),

kinds as (
    {% for labels in label_kinds() %}
    select {{ as_text(quoted(labels)) }} as labels {{ 'union all' if not loop.last }}
    {% endfor %}
),

judged as (
    select
        anchors.source,
        kinds.labels,
        anchors.anchor_set,
        anchors.is_gating,
        coalesce(figures.queries, 0) as queries,
        coalesce(figures.pairs, 0) as pairs,
        figures.exact,
        figures.exact_low,
        figures.exact_high,
        case when not anchors.is_two_level then figures.within_one end as within_one,
        case when not anchors.is_two_level then figures.within_one_low end as within_one_low,
        case when not anchors.is_two_level then figures.within_one_high end as within_one_high,
        {% for name in ['kappa', 'pairwise_accuracy', 'balanced_accuracy', 'mistakes_caught'] %}
        figures.{{ name }},
        figures.{{ name }}_low,
        figures.{{ name }}_high,
        {% endfor %}
        anchors.is_two_level,
        case when figures.pairs >= {{ min_pairs }} then leads.message end as baseline_lead,
        case
            when broken_sources.source is not null then 'faulty_input'
            when anchors.matches_nothing then 'grades_match_nothing'
            when coalesce(figures.pairs, 0) < {{ min_pairs }}
                then
                    case
                        when {{ must_be_anchored }} then 'anchor_lost'
                        when anchors.human_grades = 0 then 'no_human_grades'
                        else 'too_few_pairs'
                    end
            when not figures.beats_shuffling then 'no_better_than_chance'
            when not figures.holds_across_queries and figures.queries >= {{ queries_to_fail }}
                then 'no_better_than_chance'
            when
                not anchors.is_two_level
                and figures.within_one < {{ setting('agreement_fail') }} - 1e-9
                then 'under_fail_threshold'
            when not figures.holds_across_queries or figures.queries < {{ queries_to_pass }}
                then case when {{ must_be_anchored }} then 'anchor_lost' else 'too_few_queries' end
            when
                not anchors.is_two_level
                and figures.within_one < {{ setting('agreement_warn') }} - 1e-9
                then 'under_warn_threshold'
            else 'agrees'
        end as reason
    from anchors
    cross join kinds
    left join figures
        on
            anchors.source = figures.source
            and anchors.anchor_set = figures.anchor_set
            and kinds.labels = figures.labels
    left join leads
        on
            anchors.source = leads.source
            and anchors.anchor_set = leads.anchor_set
            and kinds.labels = leads.labels
    left join broken_sources on anchors.source = broken_sources.source
    left join anchored_sources on anchors.source = anchored_sources.source
)

select
    *,
    case
        when reason = 'agrees' then 'pass'
        when reason = 'under_warn_threshold' then 'warn'
        when reason in ('no_human_grades', 'too_few_pairs', 'too_few_queries') then 'unanchored'
        else 'fail'
    end as status
from judged
