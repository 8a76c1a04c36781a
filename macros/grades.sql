{#- A share that equals a cut-off takes the higher grade, whatever the last bit of a float says. -#}
{% macro grade_of(share) -%}
    case
        {%- for cutoff in setting('grade_cutoffs') | reverse %}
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
    labels.uncalibrated_score
from {{ for_view(ref('judgments__stored_labels')) }} as labels
inner join {{ versions }}
    on labels.source = {{ versions }}.source and labels.build_id = {{ versions }}.build_id
left join {{ for_view(ref('judgments__query_texts')) }} as texts on labels.query_id = texts.query_id
{%- endmacro %}


{#- Our labels, and the baselines that always stand beside them. -#}
{% macro label_kinds() %}
    {{ return(['derived', 'uncalibrated', 'raw_ctr', 'logged_rank', 'constant']) }}
{% endmacro %}
