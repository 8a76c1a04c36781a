{#- Demo and real versions never share a history. The demo can be built again at any time, so it
    gives way to real logs; real history never gives way to the demo. -#}
{% macro keep_demo_apart() %}
    {% set statements = [] %}
    {% if is_writing() and ask('judgments__builds',
        'select 1 from @table where is_demo <> ' ~ is_demo() | lower ~ ' limit 1') %}
        {% if is_demo() and (ask('judgments__daily_queries', 'select 1 from @table limit 1')
            or ask('judgments__versions', 'select 1 from @table limit 1')) %}
            {% do stop('no input is named, so this run would build the demo, but this warehouse'
                ~ ' holds the history of real logs. Name your inputs, or point JUDGMENTS_DB at'
                ~ ' another file for the demo.') %}
        {% endif %}
        {% for node in ledgers() if is_built(node.name) and not is_dry_run() %}
            {% do statements.append('delete from ' ~ relation_of(node.name)) %}
        {% endfor %}
    {% endif %}
    {{ return(statements | join(';\n')) }}
{% endmacro %}
