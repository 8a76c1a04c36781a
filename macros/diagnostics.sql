{#- Each pair's human grade in the newest anchor set that has it. -#}
{% macro newest_human_labels(human_labels) -%}
    select * from (
        select
            *,
            row_number() over (partition by source, query_id, doc_id order by recency) as newness,
            case when is_two_level then compared_grade = 1 else grade >= 2 end as is_relevant
        from {{ human_labels }}
    ) as ranked
    where newness = 1
{%- endmacro %}


{#- The sweep of the weight audit. Stored sums of weights are split at these levels. -#}
{% macro clip_levels() %}
    {{ return([2, 5, 10, 20, 50, 100, 200, 500, 1000, 10000]) }}
{% endmacro %}
