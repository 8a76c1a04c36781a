{#- A build locks the DuckDB file, and any reader would lock out the next build. So the results
    are also kept as Parquet in a folder beside it, each file replaced in one step. -#}
{% macro write_read_copy() %}
    {% set folder = beside_warehouse('.published') %}
    {#- A copy that exists is kept current, or an erased query would live on in it. -#}
    {% if folder and (setting('read_copy')
        or run_query('from glob(' ~ quoted(literal_path(folder) ~ '/*.parquet') ~ ')')) %}
        {% call statement(auto_begin=false) %}
            {{ make_folder(folder) }};
            {% for name in [
                'current', 'versions', 'retractions', 'run_log', 'agreement', 'propensities',
                'rater_agreement', 'input_audit', 'checks', 'pairs',
            ] if is_built('judgments__' ~ name) or (is_writing() and model.name == 'judgments__' ~ name) %}
            copy ({{ shareable_pairs() if name == 'pairs' else 'from ' ~ relation_of('judgments__' ~ name) }})
            to {{ quoted(folder ~ '/judgments__' ~ name ~ '.parquet') }} (use_tmp_file true);
            {% endfor %}
            {% set raters = folder ~ '/judgments__rater_agreement.parquet' %}
            {% if not is_built('judgments__rater_agreement')
                and run_query('from glob(' ~ quoted(literal_path(raters)) ~ ')') %}
            {#- SQL cannot delete the file of a table that is no longer built. #}
            copy (from read_parquet({{ quoted(literal_path(raters)) }}) where false)
            to {{ quoted(raters) }} (use_tmp_file true);
            {% endif %}
        {% endcall %}
    {% endif %}
{% endmacro %}


{#- Of what is copied, only citation pairs exist for a query that too few asked. An operation runs
    without the build's vars, so the threshold is the one that the build recorded. -#}
{% macro shareable_pairs() -%}
    select * replace (
        case when query_id in (
            select query_id from {{ relation_of('judgments__candidates') }}
            where users >= {{ fromjson(last_build().settings).min_users | int }}
        ) then query end as query
    )
    from {{ relation_of('judgments__pairs') }}
{%- endmacro %}
