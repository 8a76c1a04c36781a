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
    {%- set label = "{0}.query_id || ':' || {0}.grade || ':' || {0}.doc_id".format(rows) -%}
    md5({{ as_text('sum(cast(%s as decimal(28, 0)))' % dialect().hash60(label)) }})
{%- endmacro %}


{#- What judgments__stored_labels keeps of a graded pair, and the public views show. -#}
{% macro label_columns() %}
    {{ return('
        doc_id grade score share_of_best impressions clicks satisfied_clicks successes users
        mean_position examinations relevance relevance_low relevance_high known_clicks bounces
        estimated_satisfied sole_clicks uncalibrated_score absence traffic_share
    '.split()) }}
{% endmacro %}


{#- The labels of some versions. Both public views read the ledgers themselves, since Postgres
    drops a view whenever one below it is replaced. -#}
{% macro labels_of(versions) -%}
select
    source,
    versions.version,
    query_id,
    texts.context,
    texts.query,
    texts.query_type,
    labels.{{ label_columns() | join(', labels.') }}
from {{ ref_in_view('judgments__stored_labels') }} as labels
inner join {{ versions }} as versions using (source, build_id)
{{ join_query_texts() }}
{%- endmacro %}


{#- Our labels, and the baselines that always stand beside them. -#}
{% macro label_kinds() %}
    {{ return(['derived', 'uncalibrated', 'raw_ctr', 'logged_rank', 'constant']
        + ['model'] * has_input('model_scores')) }}
{% endmacro %}


{#- Labels, with the grades that a much flatter and a much steeper curve would give where theirs
    `is_curve_assumed`: the curve to the power 0.25, and to the power 1.5. A flat curve can only
    steepen. Each query keeps the share that its best had. A grade moves as it would under the
    default cut-offs, so that a version always gives the same. -#}
{% macro with_curve_grades(labels) -%}
{%- set cutoffs = var('click_judgments_settings').grade_cutoffs.default %}
select
    *{% for curve in ['flatter', 'steeper'] %},
    {% set share = 'coalesce({0} * best_share / nullif(max({0}) over same_query, 0), 0)' %}
    case
        when is_curve_assumed then least(greatest(
            grade - {{ grade_of('share_of_best', cutoffs) }} + {{ grade_of(share.format(curve), cutoffs) }}, 0
        ), 3)
        else grade
    end as gain_if_{{ curve }}{% endfor %}
from (
    select
        *,
        max(share_of_best) over (partition by source, query_id) as best_share,
        share_of_best * power(examinations / impressions, 0.75) as flatter,
        share_of_best * sqrt(
            case when source = 'citations' then mean_position else impressions / examinations end
        ) as steeper
    from {{ labels }}
) as rescaled
window same_query as (partition by source, query_id)
{%- endmacro %}
