{{ enabled_with('human_grades') }}
-- Each pair's human grade in each anchor set: the median of its raters.
{% set pinned = setting('anchor_set') %}
{#- A name that matches nothing would leave the gate with no grades, and so switch it off. -#}
{% if pinned and is_real_run() %}
    {% set given = run_query('select distinct anchor_set, applies_to from '
        ~ ref('judgments__int_human_ratings') ~ ' order by 1') | list %}
    {% do stop_if(not given,
        'judgments__anchor_set is ' ~ pinned ~ ', but no human grades were given.') %}
    {% for source in given_sources() or ['clicks'] %}
        {% set sets = (given | selectattr(1, 'in', [source, 'any']) | list or given)
            | map('first') | unique(true) | list %}
        {% do stop_if(pinned not in sets,
            'judgments__anchor_set is ' ~ pinned ~ ', but no human grade for ' ~ source
            ~ ' is in a set of that name. The sets are: ' ~ sets | join(', ') ~ '.') %}
    {% endfor %}
{% endif %}
-- A grade that names no source counts for both.
with ratings as (
    select *
    from {{ ref('judgments__int_human_ratings') }} as given
    inner join (values ('clicks'), ('citations')) as sources (source)
        on given.applies_to in (sources.source, 'any')
    where not given.is_duplicate
),

labels as (
    select
        anchor_set,
        source,
        query_id,
        doc_id,
        min(context) as context,
        min(query) as query,
        {{ dialect().median('grade') }} as median_grade,
        -- A median halfway between two grades takes the lower.
        cast(ceil({{ dialect().median('grade') }} - 0.5) as integer) as grade,
        count(*) as raters
    from ratings
    group by 1, 2, 3, 4
),

-- The raters' own grades tell the scale, since the median of a 0 and a 3 is neither.
scales as (
    select
        anchor_set,
        source,
        count(distinct grade) = 2 as is_two_level,
        max(grade) as top_grade,
        bool_or(grade <> floor(grade)) as has_fractions,
        -- The queue's random part gates only once it is large enough to check the labels.
        anchor_set like '%-random' and (
            count(distinct case
                when mismatch is null
                    then {{ fast_hash('query_id, doc_id') }}
            end) < 50
            or count(distinct query_id) < 10
        ) as is_small_sample
    from ratings
    group by 1, 2
),

-- Names are compared as people read them: v10 follows v9, and 2026-10 follows 2026-9.
anchor_sets as (
    select
        *,
        row_number() over (
            partition by source
            order by
                anchor_set <> 'default' desc,
                {{ dialect().byte_order(dialect().regexp_replace(
                    dialect().regexp_replace('anchor_set', quoted('([0-9]+)'), quoted('000000000000' ~ dialect().first_group)),
                    quoted('0*([0-9]{12})'), quoted(dialect().first_group))) }} desc,
                anchor_set desc
        ) as recency
    from scales
),

gating_sets as (
    select
        *,
        anchor_set not like '%-chosen' and row_number() over (
            partition by source order by anchor_set like '%-chosen', is_small_sample, recency
        ) = 1 as is_newest_sample
    from anchor_sets
)

select
    labels.*,
    -- Where people gave fractions, rankers are scored on these and not on the rounded grade.
    case when gating_sets.has_fractions then round(1e6 * labels.median_grade) / 1e6 end
        as fractional_grade,
    gating_sets.is_two_level,
    -- Two levels mean relevant (1) or not (0), whichever two grades stand for them.
    case
        when not gating_sets.is_two_level then labels.grade
        when labels.median_grade >= gating_sets.top_grade then 1
        else 0
    end as compared_grade,
    gating_sets.recency,
    {{ 'labels.anchor_set = ' ~ quoted(pinned) if pinned else 'gating_sets.is_newest_sample' }}
        as is_gating
from labels
inner join gating_sets using (source, anchor_set)
