{#- judgments__int_human_labels, for a model that also runs without human grades. -#}
{% macro human_labels() %}
    {{ return('(%s)' % ref_or_empty('judgments__int_human_labels', has_input('human_grades'),
        text='source anchor_set context query doc_id', bigint='query_id recency',
        integer='grade compared_grade', double='fractional_grade',
        boolean='is_two_level is_gating')) }}
{% endmacro %}


{#- Each pair's human grade in the newest anchor set that has it. `labels` is a relation with the
    columns of judgments__int_human_labels, which is the default. In a set of only two levels,
    relevant or not, `scaled_grade` is 3 or 0. -#}
{% macro newest_human_labels(labels=none) -%}
select * from (
    select
        *,
        row_number() over (partition by source, query_id, doc_id order by recency) as newness,
        case when is_two_level then 3 * compared_grade else grade end as scaled_grade
    from {{ labels or ref('judgments__int_human_labels') }} as given
) as ranked
where newness = 1
{%- endmacro %}
