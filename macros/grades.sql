{#- A share that equals a cut-off takes the higher grade, whatever the last bit of a float says. -#}
{% macro grade_of(share, cutoffs=none) -%}
    case
        {%- for cutoff in (cutoffs or setting('grade_cutoffs')) | reverse %}
        when {{ share }} >= {{ cutoff }} - 1e-9 then {{ loop.revindex }}
        {%- endfor %}
        when {{ share }} is not null then 0
    end
{%- endmacro %}


{#- An aggregate that names a set of grades, in whatever order and on whichever warehouse. -#}
{% macro content_hash(rows) -%}
    {%- set label = '%s || \':\' || %s || \':\' || %s.doc_id' % (
        as_text(rows ~ '.query_id'), as_text(rows ~ '.grade'), rows) -%}
    md5({{ as_text('sum(cast(' ~ dialect().hash60(label) ~ ' as decimal(28, 0)))') }})
{%- endmacro %}


{#- The labels of some versions. Both public views read the ledgers themselves, since Postgres
    drops a view whenever one below it is replaced. -#}
{% macro labels_of(versions) -%}
select
    labels.source,
    {{ versions }}.version,
    labels.query_id,
    texts.context,
    texts.query,
    texts.query_type,
    labels.doc_id,
    labels.grade,
    labels.score,
    labels.share_of_best,
    labels.impressions,
    labels.clicks,
    labels.satisfied_clicks,
    labels.successes,
    labels.users,
    labels.mean_position,
    labels.examinations,
    labels.relevance,
    labels.relevance_low,
    labels.relevance_high,
    labels.known_clicks,
    labels.bounces,
    labels.estimated_satisfied,
    labels.sole_clicks,
    labels.uncalibrated_score,
    labels.absence
from {{ for_view(ref('judgments__stored_labels')) }} as labels
inner join {{ versions }}
    on labels.source = {{ versions }}.source and labels.build_id = {{ versions }}.build_id
left join {{ for_view(ref('judgments__query_texts')) }} as texts on labels.query_id = texts.query_id
{%- endmacro %}


{#- Our labels, and the baselines that always stand beside them. -#}
{% macro label_kinds() %}
    {{ return(['derived', 'uncalibrated', 'raw_ctr', 'logged_rank', 'constant']
        + ['model'] * has_input('model_scores')) }}
{% endmacro %}


{#- Labels that rest on an assumed curve, with the grades that a much flatter and a much steeper one
    would give: the curve to the power 0.25, and to the power 1.5. A flat curve can only steepen.
    Each query keeps the share that its best had. A grade moves as it would under the default
    cut-offs, so that a version always gives the same. -#}
{% macro with_curve_grades(labels) -%}
{%- set cutoffs = var('click_judgments_settings').grade_cutoffs.default %}
select
    *{% for curve in ['flatter', 'steeper'] %},
    cast(least(greatest(
        grade - {{ grade_of('share_of_best', cutoffs) }} + {{ grade_of(curve ~ '_share', cutoffs) }}, 0
    ), 3) as integer) as grade_if_{{ curve }}{% endfor %}
from (
    select
        *{% for curve in ['flatter', 'steeper'] %},
        coalesce(
            {{ curve }} * max(share_of_best) over same_query
            / nullif(max({{ curve }}) over same_query, 0), 0
        ) as {{ curve }}_share{% endfor %}
    from (
        select
            *,
            share_of_best * power(examinations / impressions, 0.75) as flatter,
            share_of_best * sqrt(
                case when source = 'citations' then mean_position else impressions / examinations end
            ) as steeper
        from {{ labels }}
    ) as rescaled
    window same_query as (partition by source, query_id)
) as shares
{%- endmacro %}
