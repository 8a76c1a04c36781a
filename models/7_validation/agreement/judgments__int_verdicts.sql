-- Whether each source's grades and preference pairs agree with human grades: one rule for both.
-- `subject` is the kind of labels or of pairs, and `is_deciding` marks the one that gates. A source
-- without human grades has its rows too, so that `unanchored` can be said of it.
{% set min_compared = 30 %}
{#- The test across queries needs a few of them to pass labels, and more before failing it says
    anything about the labels. -#}
{% set queries_to_pass, queries_to_fail = 5, 10 %}
{% set has_grades = has_input('human_grades') %}
with sources as (
    {{ one_row_each('source', given_sources()) }}
),

anchor_sets as (
    {{ ref_or_empty('judgments__int_anchor_sets', has_grades,
        text='source anchor_set human_grades_hash', bigint='human_grades shown_grades',
        boolean='is_gating is_two_level') }}
),

grade_figures as (
    {{ ref_or_empty('judgments__int_agreement_figures', has_grades,
        text='source anchor_set labels', bigint='queries pairs', double='within_one kappa_low',
        boolean='beats_shuffling') }}
),

pair_figures as (
    {{ ref_or_empty('judgments__int_pair_figures', has_grades,
        text='source kind', bigint='queries pairs documents', double='accuracy accuracy_low',
        boolean='beats_shuffling') }}
),

broken_sources as (
    select distinct source from {{ ref('judgments__int_input_faults') }}
    where is_fatal
),

anchored_before as (
    select * from {{ ref('judgments__int_anchored_before') }}
),

label_kinds as (
    {{ one_row_each('labels', label_kinds()) }}
),

pair_kinds as (
    {{ one_row_each('kind', ['all', 'within_rank', 'cross_rank']) }}
),

gating_or_not as (
    select
        sources.source,
        anchor_sets.anchor_set,
        true as is_gating
    from sources
    left join anchor_sets on sources.source = anchor_sets.source and anchor_sets.is_gating
    union all
    select
        anchor_sets.source,
        anchor_sets.anchor_set,
        false as is_gating
    from anchor_sets
    inner join sources on anchor_sets.source = sources.source
    where not anchor_sets.is_gating
),

sets as (
    select
        gating_or_not.*,
        coalesce(anchor_sets.human_grades, 0) as human_grades,
        coalesce(anchor_sets.is_two_level, false) as is_two_level,
        anchor_sets.human_grades_hash,
        -- Grades that fit the other source's documents were not meant for this one.
        sum(anchor_sets.shown_grades) over (partition by gating_or_not.anchor_set) = 0
            as matches_nothing
    from gating_or_not
    left join anchor_sets using (source, anchor_set)
),

-- The pairs of one query err together, so the interval over queries must leave out chance, even
-- when it is shown with two decimals.
subjects as (
    select
        sets.*,
        'grades' as product,
        label_kinds.labels as subject,
        sets.is_gating and label_kinds.labels = 'derived' as is_deciding,
        figures.queries,
        figures.pairs,
        figures.pairs as compared,
        figures.beats_shuffling,
        figures.kappa_low > 0.005 as holds_across_queries,
        case when not sets.is_two_level then figures.within_one end as figure,
        {{ setting('agreement_warn') }} as warn_under,
        {{ setting('agreement_fail') }} as fail_under
    from sets
    cross join label_kinds
    left join grade_figures as figures
        on
            sets.source = figures.source and sets.anchor_set = figures.anchor_set
            and label_kinds.labels = figures.labels
    union all
    select
        sets.*,
        'pairs' as product,
        pair_kinds.kind as subject,
        pair_kinds.kind = 'all' as is_deciding,
        figures.queries,
        figures.pairs,
        least(figures.pairs, figures.documents) as compared,
        figures.beats_shuffling,
        figures.accuracy_low > 0.505 as holds_across_queries,
        figures.accuracy as figure,
        {{ setting('pair_accuracy_warn') }} as warn_under,
        {{ setting('pair_accuracy_fail') }} as fail_under
    from sets
    inner join pair_kinds
        on
            (sets.source = 'citations' and pair_kinds.kind = 'all')
            or (sets.source = 'clicks' and {{ setting('click_pairs') | lower }})
    left join pair_figures as figures
        on sets.source = figures.source and pair_kinds.kind = figures.kind
    where sets.is_gating
),

tested as (
    select
        subjects.*,
        anchored_before.source is not null and subjects.is_gating
        and not {{ setting('allow_unanchored') | lower }} as must_be_anchored,
        case
            when subjects.product = 'grades' and broken_sources.source is not null
                then 'faulty_input'
            when subjects.product = 'grades' and subjects.matches_nothing
                then 'grades_match_nothing'
            when subjects.human_grades = 0 then 'no_human_grades'
            when coalesce(subjects.compared, 0) < {{ min_compared }} then 'too_few_pairs'
            when not subjects.beats_shuffling then 'no_better_than_chance'
            when
                subjects.holds_across_queries is not true
                and subjects.queries >= {{ queries_to_fail }}
                then 'no_better_than_chance'
            when subjects.figure < subjects.fail_under - 1e-9 then 'under_fail_threshold'
            when
                subjects.holds_across_queries is not true
                or subjects.queries < {{ queries_to_pass }}
                then 'too_few_queries'
            when subjects.figure < subjects.warn_under - 1e-9 then 'under_warn_threshold'
            else 'agrees'
        end as result
    from subjects
    left join broken_sources on subjects.source = broken_sources.source
    left join anchored_before
        on subjects.source = anchored_before.source and subjects.product = anchored_before.product
),

judged as (
    select
        *,
        result in ('no_human_grades', 'too_few_pairs', 'too_few_queries') as is_unchecked
    from tested
)

select
    source,
    {{ as_text('product') }} as product,
    subject,
    anchor_set,
    is_gating,
    is_deciding,
    is_two_level,
    human_grades,
    human_grades_hash,
    coalesce(queries, 0) as queries,
    coalesce(pairs, 0) as pairs,
    coalesce(compared, 0) >= {{ min_compared }} as has_enough_pairs,
    figure,
    case when is_unchecked and must_be_anchored then 'anchor_lost' else result end as reason,
    case
        when result = 'agrees' then 'pass'
        when result = 'under_warn_threshold' then 'warn'
        when is_unchecked and not must_be_anchored then 'unanchored'
        else 'fail'
    end as status
from judged
