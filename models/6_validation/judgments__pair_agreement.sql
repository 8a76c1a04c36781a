{% set min_compared = 30 %}
{#- As in judgments__agreement. -#}
{% set queries_to_pass, queries_to_fail = 5, 10 %}
{% set must_be_anchored = 'false' if setting('allow_unanchored')
    else 'anchored_sources.source is not null' %}
with anchors as (
    select * from {{ ref('judgments__anchors') }}
    where is_gating
),

margins as (
    select
        *,
        -- The standard error of a ratio of sums over queries, times Student's t.
        {{ student_t('queries - 1') }} * sqrt({{ ratio(
            'queries * greatest(hits_squared - 2 * accuracy * products + accuracy * accuracy * weight_squared, 0)',
            '(queries - 1) * weight * weight') }}) as margin
    from {{ ref('judgments__pair_figures') }}
),

-- The pairs of one query err together, so the interval over queries must leave out one half, even
-- when it is shown with two decimals.
figures as (
    select
        *,
        coalesce(accuracy - margin > 0.505, false) as holds_across_queries
    from margins
),

versions as (
    {{ stored('judgments__pair_versions', {'source': 'text', 'status': 'text'}) }}
),

anchored_sources as (
    select distinct source
    from versions
    where status in ('pass', 'warn')
),

kinds as (
    {% for source, kind in [
        ('citations', 'all'), ('clicks', 'all'), ('clicks', 'within_rank'), ('clicks', 'cross_rank')
    ] if source == 'citations' or setting('click_pairs') %}
    select
        '{{ source }}' as source,
        {{ as_text(quoted(kind)) }} as kind
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

judged as (
    select
        anchors.source,
        kinds.kind,
        anchors.anchor_set,
        coalesce(figures.queries, 0) as queries,
        coalesce(figures.pairs, 0) as pairs,
        figures.accuracy,
        case when figures.margin >= 0 then greatest(figures.accuracy - figures.margin, 0) end
            as accuracy_low,
        case when figures.margin >= 0 then least(figures.accuracy + figures.margin, 1) end
            as accuracy_high,
        {{ ratio('figures.position_hits', 'figures.weight') }} as position_only_accuracy,
        {{ ratio('figures.mistake_hits', 'figures.mistakes') }} as mistakes_caught,
        case
            when not coalesce(least(figures.pairs, figures.documents) >= {{ min_compared }}, false)
                then
                    case
                        when {{ must_be_anchored }} then 'anchor_lost'
                        when anchors.human_grades = 0 then 'no_human_grades'
                        else 'too_few_pairs'
                    end
            when not figures.beats_shuffling then 'no_better_than_chance'
            when not figures.holds_across_queries and figures.queries >= {{ queries_to_fail }}
                then 'no_better_than_chance'
            when figures.accuracy < {{ setting('pair_accuracy_fail') }} - 1e-9
                then 'under_fail_threshold'
            when not figures.holds_across_queries or figures.queries < {{ queries_to_pass }}
                then case when {{ must_be_anchored }} then 'anchor_lost' else 'too_few_queries' end
            when figures.accuracy < {{ setting('pair_accuracy_warn') }} - 1e-9
                then 'under_warn_threshold'
            else 'agrees'
        end as reason
    from anchors
    inner join kinds on anchors.source = kinds.source
    left join figures on kinds.source = figures.source and kinds.kind = figures.scope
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
