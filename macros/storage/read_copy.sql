{#- A build locks the DuckDB file, and any reader would lock out the next build. So the results
    are also kept as Parquet in a folder beside it, each file replaced in one step. -#}
{% macro write_read_copy() %}
    {% set folder = beside_warehouse('.published') %}
    {#- A copy that exists is kept current, or an erased query would live on in it. -#}
    {% if folder and (setting('read_copy')
        or run_query('from glob(' ~ quoted(literal_path(folder) ~ '/*.parquet') ~ ')')) %}
        {% call statement(auto_begin=false) %}
            {{ make_folder(folder) }};
            {#- dbt does not yet list the model whose post-hook is running, hence the `or`. #}
            {% for name in '
                current versions retractions run_log agreement propensities rater_agreement
                input_audit checks pairs combined model_agreement query_health misplaced_results
                changes titles spellings experiments
            '.split() if is_built('judgments__' ~ name) or (is_writing() and model.name == 'judgments__' ~ name) %}
            copy ({{ shareable(name) }})
            to {{ quoted(folder ~ '/judgments__' ~ name ~ '.parquet') }} (use_tmp_file true);
            {% endfor %}
            {#- SQL cannot delete the file of a table that is no longer built. #}
            {% for name in 'rater_agreement model_agreement titles spellings experiments'.split()
                if not is_built('judgments__' ~ name) %}
            {% for (file,) in run_query('from glob('
                ~ quoted(literal_path(folder) ~ '/judgments__' ~ name ~ '.parquet') ~ ')') %}
            copy (from read_parquet({{ quoted(literal_path(file)) }}) where false)
            to {{ quoted(file) }} (use_tmp_file true);
            {% endfor %}
            {% endfor %}
        {% endcall %}
    {% endif %}
{% endmacro %}


{#- A table without the text of queries that are not common. -#}
{% macro shareable(name) -%}
    {%- set table = relation_of('judgments__' ~ name) %}
    {%- if name in ['current', 'pairs', 'combined', 'changes', 'misplaced_results', 'query_health'] %}
    {%- set is_common = 'query_id in (select query_id from (%s))'
        % last_common_queries(fromjson(last_build().settings)) %}
    select * replace (case when {{ is_common }} then query end as query) from {{ table }}
    {{ 'where ' ~ is_common if name == 'query_health' }}
    {%- else %}
    from {{ table }} {{ 'where is_common' if name == 'spellings' }}
    {%- endif %}
{%- endmacro %}
