{#- A saved response of `_search` or `_scroll` holds a record in each entry of `hits.hits`. A row
    that is no response stays one row. -#}
{% macro one_row_per_ubi_record(part, input) %}
    {% set lists = fields_for(part, input, 'response_hits') %}
    {% if not lists %}
        {{ return(part) }}
    {% endif %}
    {% set entries = 'coalesce(%s, %s)'
        % (field_json(lists[0]), input_dialect().parse_json("'[0]'")) %}
    {% set rows = one_row_per_entry(part, dict(sql=entries, type='json'),
        'empty_row', 100 * input_limits().list_length) %}
    {% set record = dict(inner_field(rows.entry, ['_source']), name='_source') %}
    {% do rows.pop('by_key') %}
    {{ return(dict(rows, fields=rows.fields + [record], supplied={'response_hits': []})) }}
{% endmacro %}


{#- A query of `columns`, `id` and `place` (from 1), with one row for each id in `hit_ids`. -#}
{% macro hit_list_ids(relation, columns) %}
    {% set sql = input_dialect() %}
    select
        *,
        {{ read_id(single_field([dict(sql='entry', type='json')])) }} as id
    from (
        select
            {{ columns }},
            {{ sql.entries_from(relation, sql.json_entries(sql.parse_json('hit_ids'))) }}
    ) as entries
{% endmacro %}
