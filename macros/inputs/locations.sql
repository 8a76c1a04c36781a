{#- Where an input is: what its var names, and which files that comes to. -#}

{% macro input_locations(name) %}
    {% if is_demo() %}
        {% set folder = invocation_args_dict.get('project_dir') or '.' %}
        {{ return([folder ~ '/demo/' ~ name ~ '.csv'] if name in demo_inputs() else []) }}
    {% endif %}
    {% set value = setting(name) %}
    {% if value is none or value is string %}
        {{ return([value] if value else []) }}
    {% endif %}
    {#- dbt renders the ref() in a var that is a string, but not those in a list. -#}
    {% set locations = [] %}
    {% for location in value %}
        {% do locations.append(render(location | string)) %}
    {% endfor %}
    {{ return(locations | unique(case_sensitive=true) | list) }}
{% endmacro %}


{#- Whether an input may hold text files, as far as can be told while dbt parses. The `enabled` of
    judgments__stg_text_files, in staging.yml, must hold whenever this does. -#}
{% macro may_be_text(locations) %}
    {% for location in locations if not (is_table(location) or is_parquet(location)) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{#- By now a ref() or source() has become the name of its relation, quoted or not. -#}
{% macro is_table(location) %}
    {% set re = modules.re %}
    {% if re.search(
        '(?i)\\.(csv|tsv|txt|json|jsonl|ndjson|parquet|pq|qrels|trec|gz|zst|xlsx|zip)$',
        location) %}
        {{ return(false) }}
    {% elif not re.fullmatch('\\w+(\\.\\w+){1,2}', location) %}
        {{ return(re.fullmatch('(?s)\\(select .*|__dbt__cte__\\w+|(\\w+\\.)*["`].*["`](\\.\\w+)*',
            location) is not none) }}
    {% elif not input_dialect().reads_files %}
        {{ return(true) }}
    {% elif not execute %}
        {#- While dbt parses, every ref() and source() stands for the model itself. -#}
        {{ return(location == this | string) }}
    {% endif %}
    {#- On DuckDB, a.b.c is a table only if a is a database and no file has that name. -#}
    {% set parts = location.lower().split('.') %}
    {{ return(parts | length == 3 and run_query('select 1 from duckdb_databases() where '
        ~ 'lower(database_name) = %s and not exists (from glob(%s))'
        % (quoted(parts[0]), quoted(location))) | length > 0) }}
{% endmacro %}


{% macro is_parquet(path) %}
    {{ return(path.lower().endswith(('.parquet', '.pq', '.parq'))) }}
{% endmacro %}


{#- A glob passes over hidden files and markers like _SUCCESS. -#}
{% macro matching_files(pattern) %}
    {{ return(run_query('select file from glob(%s)' % quoted(absolute(pattern)) ~ (
        " where not regexp_matches(file, '[/\\\\](\\.[^/\\\\]*|_SUCCESS|_(common_)?metadata)$')"
        if '*' in pattern else '')) | map('first') | list) }}
{% endmacro %}


{#- Each file once. Stops at a pattern that finds nothing to read. -#}
{% macro find_files(var_name, patterns) %}
    {% set paths = [] %}
    {% for pattern in patterns %}
        {% if not input_dialect().reads_files %}
            {% do stop(var_name ~ ' names the file ' ~ pattern ~ ', but only DuckDB reads files. '
                ~ 'Load it into ' ~ target.type ~ ' and give a ref() or source().') %}
        {% endif %}
        {% set found = matching_files(pattern) %}
        {% for path in found
            if modules.re.search('(?i)\\.(xlsx?|ods|zip|bz2|xz|7z|tar|tgz|avro|orc)$', path) %}
            {% do stop(var_name ~ ': ' ~ path ~ ' is a kind of file that is not read. Save it '
                ~ 'as CSV, JSON Lines or Parquet; text may be compressed as .gz or .zst.') %}
        {% endfor %}
        {% if not found %}
            {% do stop(var_name ~ ': no file matches ' ~ pattern ~ '.' ~ (
                ' For a folder, give a glob: logs/*.csv.' if '.' not in pattern.split('/')[-1])) %}
        {% endif %}
        {% do paths.extend(found) %}
    {% endfor %}
    {{ return(paths | unique(case_sensitive=true) | list) }}
{% endmacro %}


{#- A view has to find its files from any folder. Jinja cannot ask for the working directory, so
    this takes the first likely folder in which the pattern finds the very same files. -#}
{% macro absolute(pattern) %}
    {% if modules.re.match('[/\\\\~]|\\w+:', pattern) %}
        {{ return(pattern) }}
    {% endif %}
    {% set files = '(select list((parse_filename(filename), size, last_modified) '
        ~ 'order by filename) from read_blob(%s))' %}
    {% for folder in [env_var('PWD', ''), invocation_args_dict.get('project_dir')] if folder %}
        {% set candidate = folder ~ '/' ~ pattern %}
        {% if run_query(
            'select 1 where %s = %s' % (files % quoted(pattern), files % quoted(candidate))) %}
            {{ return(candidate) }}
        {% endif %}
    {% endfor %}
    {{ return(pattern) }}
{% endmacro %}


{#- DuckDB's readers take every name for a glob, and would read log1.csv for log[1].csv. -#}
{% macro literal_path(path) %}
    {{ return(path if '://' in path else modules.re.sub('[*?[]', '[\\g<0>]', path)) }}
{% endmacro %}


{% macro file_list(paths) -%}
    [{% for path in paths %}{{ quoted(literal_path(path)) }}, {% endfor %}]
{%- endmacro %}


{% macro list_of(values) -%}
    [{% for value in values %}{{ quoted(value) }}, {% endfor %}]
{%- endmacro %}
