{#- One part per schema. Read together, files would have their differing types merged, which turns
    the id 12 into 12.0. -#}
{% macro parquet_parts(paths) %}
    {% set groups = [paths] if paths else [] %}
    {% if paths | length > 1 %}
        {% set by_schema %}
            select cast(to_json(list(file_name order by file_name)) as varchar)
            from (
                select
                    file_name,
                    list((name, type, converted_type, logical_type) order by column_id) as layout
                from parquet_schema({{ file_list(paths) }})
                group by file_name
            )
            group by layout
            order by 1
        {% endset %}
        {% set groups = [] %}
        {% for (group,) in run_query(by_schema) %}
            {% do groups.append(fromjson(group)) %}
        {% endfor %}
    {% endif %}

    {% set parts = [] %}
    {% for group in groups %}
        {% do parts.append(
            typed_part(group[0], 'read_parquet(' ~ file_list(group) ~ ')', 'filename')) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}
