-- Whether each source's grades and preference pairs agree with human grades: one rule for both.
-- `subject` is the kind of labels or of pairs, and `is_deciding` marks the one that gates. A source
-- without human grades has its rows too, so that `unanchored` can be said of it.
{% set min_compared = 30 %}
{#- The test across queries needs a few of them to pass labels, and more before failing it says
    anything about the labels. -#}
{% set queries_to_pass, queries_to_fail = 5, 10 %}
with sources as (
    {{ one_row_each('source', given_sources()) }}
),

anchor_sets as (
    select
        source,
        human_labels.anchor_set,
        human_labels.is_gating,
        count(*) as human_grades,
        bool_or(human_labels.is_two_level) as is_two_level,
        {{ content_hash('human_labels') }} as human_grades_hash,
        -- Grades that fit the other source's documents were not meant for this one.
        sum(count(evidence.doc_id)) over (partition by human_labels.anchor_set) = 0
            as matches_nothing
    from {{ human_labels() }} as human_labels
    inner join sources using (source)
    left join {{ ref('judgments__int_evidence') }} as evidence using (source, query_id, doc_id)
    group by 1, 2, 3
),

sets as (
    select * from anchor_sets
    union all
    select
        source,
        null as anchor_set,
        true as is_gating,
        0 as human_grades,
        false as is_two_level,
        null as human_grades_hash,
        false as matches_nothing
    from sources
    where source not in (
        select given.source from anchor_sets as given
        where given.is_gating
    )
),

-- What an earlier build checked against human grades and let through must go on being checked.
anchored_before as (
    {% for ledger in ['finished_runs', 'versions', 'pair_versions'] %}
    select
        source,
        '{{ "pairs" if loop.last else "grades" }}' as product
    from ({{ stored('judgments__' ~ ledger, text='source status outcome') }}) as earlier
    -- Only a run has an outcome, since a version was always published.
    where status in ('pass', 'warn') and coalesce(outcome, '') not in ('held', 'refused')
    {{ 'union' if not loop.last }}
    {% endfor %}
),

-- The pairs of one query err together, so the interval over queries must leave out chance, even
-- when it is shown with two decimals.
subjects as (
    select
        sets.*,
        'grades' as product,
        subject,
        figures.queries,
        figures.pairs,
        figures.pairs as compared,
        figures.beats_shuffling,
        figures.kappa_low > 0.005 as holds_across_queries,
        figures.within_one as figure,
        {{ setting('agreement_warn') }} as warn_under,
        {{ setting('agreement_fail') }} as fail_under
    from sets
    cross join ({{ one_row_each('subject', label_kinds()) }}) as kinds
    left join (
        {{ ref_or_empty('judgments__int_agreement_figures', has_input('human_grades'),
            text='source anchor_set subject', bigint='queries pairs', double='within_one kappa_low',
            boolean='beats_shuffling') }}
    ) as figures using (source, anchor_set, subject)
    union all
    select
        sets.*,
        'pairs' as product,
        subject,
        figures.queries,
        figures.pairs,
        least(figures.pairs, figures.documents) as compared,
        figures.beats_shuffling,
        figures.accuracy_low > 0.505 as holds_across_queries,
        figures.accuracy as figure,
        {{ setting('pair_accuracy_warn') }} as warn_under,
        {{ setting('pair_accuracy_fail') }} as fail_under
    from sets
    cross join ({{ one_row_each('subject', ['all', 'within_rank', 'cross_rank']) }}) as kinds
    left join (
        {{ ref_or_empty('judgments__int_pair_figures', has_input('human_grades'),
            text='source subject', bigint='queries pairs documents',
            double='accuracy accuracy_low', boolean='beats_shuffling') }}
    ) as figures using (source, subject)
    where
        sets.is_gating
        and case
            when source = 'clicks' then {{ setting('click_pairs') }} else subject = 'all'
        end
),

tested as (
    select
        *,
        is_gating and not {{ setting('allow_unanchored') }}
        and (source, product) in (select * from anchored_before) as must_be_anchored,
        case
            when product = 'grades' and source in (
                select found.source from {{ ref('judgments__int_input_checks') }} as found
                where found.name = 'faulty_rows' and found.level = 'fail'
            ) then 'faulty_input'
            when product = 'grades' and matches_nothing then 'grades_match_nothing'
            when human_grades = 0 then 'no_human_grades'
            when coalesce(compared, 0) < {{ min_compared }} then 'too_few_pairs'
            when not beats_shuffling then 'no_better_than_chance'
            when holds_across_queries is not true and queries >= {{ queries_to_fail }}
                then 'no_better_than_chance'
            when figure < fail_under - 1e-9 then 'under_fail_threshold'
            when holds_across_queries is not true or queries < {{ queries_to_pass }}
                then 'too_few_queries'
            when figure < warn_under - 1e-9 then 'under_warn_threshold'
            else 'agrees'
        end as result
    from subjects
)

{% set is_unchecked = "result in ('no_human_grades', 'too_few_pairs', 'too_few_queries')" %}
select
    source,
    product,
    subject,
    anchor_set,
    is_gating,
    is_gating and subject in ('derived', 'all') as is_deciding,
    is_two_level,
    human_grades,
    human_grades_hash,
    coalesce(queries, 0) as queries,
    coalesce(pairs, 0) as pairs,
    coalesce(compared, 0) >= {{ min_compared }} as has_enough_pairs,
    figure,
    case when {{ is_unchecked }} and must_be_anchored then 'anchor_lost' else result end as reason,
    case
        when result = 'agrees' then 'pass'
        when result = 'under_warn_threshold' then 'warn'
        when {{ is_unchecked }} and not must_be_anchored then 'unanchored'
        else 'fail'
    end as status
from tested
