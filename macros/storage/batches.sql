{#- DuckDB can run out of memory when a join and a grouping both spill. So a ledger of days may be
    written a few days at a time: `in_batch` marks the filters that `batches` then fills in. -#}
{% macro in_batch(time) -%}
    true /* in batch: {{ time }} */
{%- endmacro %}


{#- Queries that together give the rows of the one that is passed. -#}
{% macro batches(rows) %}
    {% set mark = 'true /\\* in batch: (\\S+) \\*/' %}
    {% set spans %}
        select min(day), max(day) + 1, min(day) = {{ undated() }}
        from (
            select
                day,
                sum(impressions) over (order by day) // {{ setting('batch_impressions') }} as batch
            from @table
            where is_recounted and impressions > 0
        )
        group by batch, day = {{ undated() }}
        order by 1
    {% endset %}
    {% set queries = [] %}
    {% for first, after, is_undated in (
        query_if_built('judgments__days', spans)
        if target.type == 'duckdb' and modules.re.search(mark, rows) else []) %}
        {% set test = "\\1 is null or \\1 < date '{1}'" if is_undated
            else "\\1 >= date '{0}' and \\1 < date '{1}'" %}
        {% do queries.append(modules.re.sub(mark, '(' ~ test.format(first, after) ~ ')', rows)) %}
    {% endfor %}
    {{ return(queries if queries[1:] else [rows]) }}
{% endmacro %}
