-- Cut-offs fitted to the human grades, and offered only if they beat today's on held-out queries.
-- The gap between two grades is the number of cut-offs that they fall on different sides of, so
-- each cut-off can be fitted alone. Fold 5 holds out nothing, and gives the cut-offs to offer.
{% set is_misplaced = '(pairs.share * 100 >= percents.n) <> (pairs.human_grade >= grades.n)' %}
{{ config(enabled=has_input('human_grades')) }}
with human_labels as (
    {{ newest_human_labels(ref('judgments__int_human_labels')) }}
),

pairs as (
    select
        candidates.source,
        candidates.query_id,
        candidates.query_id % 5 as fold,
        candidates.share_of_best + 1e-9 as share,
        candidates.grade,
        human_labels.grade as human_grade
    from {{ ref('judgments__candidates') }} as candidates
    inner join human_labels using (source, query_id, doc_id)
    where candidates.grade is not null and human_labels.anchor_set not like '%-chosen'
),

{% for name, values in {
    'folds': range(6), 'grades': [1, 2, 3], 'percents': range(2, 101, 2),
}.items() %}
{{ name }} as (
    {% for value in values %}
    select {{ value }} as n {{ 'union all' if not loop.last }}
    {% endfor %}
),
{% endfor %}

tried as (
    select
        pairs.source,
        folds.n as fold,
        grades.n as grade,
        percents.n as percent,
        rank() over (
            partition by pairs.source, folds.n, grades.n
            order by {{ count_where(is_misplaced) }}
        ) as place
    from pairs
    inner join folds on pairs.fold <> folds.n
    cross join grades
    cross join percents
    group by pairs.source, folds.n, grades.n, percents.n
),

fitted as (
    select
        source,
        {% for grade in [1, 2, 3] %}
        {{ ratio(dialect().median('case when grade = %d then percent end' % grade), 100) }}
            as cutoff_{{ grade }},
        {% endfor %}
        fold
    from tried
    where place = 1
    group by source, fold
),

held_out as (
    select
        pairs.source,
        count(*) as pairs,
        {{ as_double('sum(abs(pairs.grade - pairs.human_grade))') }} as error_now,
        sum(abs(
            pairs.human_grade
            {% for grade in [1, 2, 3] %}
            - case when pairs.share >= fitted.cutoff_{{ grade }} then 1 else 0 end
            {% endfor %}
        )) as error_fitted
    from pairs
    inner join fitted using (source, fold)
    group by pairs.source, pairs.query_id
),

verdicts as (
    select
        source,
        count(*) as queries,
        {{ total('pairs') }} as pairs,
        {{ ratio('sum(error_now)', 'sum(pairs)') }} as error_now,
        {{ ratio('sum(error_fitted)', 'sum(pairs)') }} as error_fitted,
        count(*) >= 10 and avg(error_now - error_fitted)
        > {{ student_t('count(*) - 1') }} * stddev_samp(error_now - error_fitted) / sqrt(count(*))
            as wins
    from held_out
    group by source
)

select
    verdicts.source,
    case
        when
            verdicts.wins
            and fitted.cutoff_1 < fitted.cutoff_2 and fitted.cutoff_2 < fitted.cutoff_3
            then {{ message('[<fitted.cutoff_1>, <fitted.cutoff_2>, <fitted.cutoff_3>]') }}
    end as offered_cutoffs,
    verdicts.error_now,
    verdicts.error_fitted,
    verdicts.queries,
    verdicts.pairs
from verdicts
inner join fitted on verdicts.source = fitted.source and fitted.fold = 5
order by verdicts.source
