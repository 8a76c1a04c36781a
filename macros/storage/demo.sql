{#- Demo and real versions never share a history. The demo can be built again at any time, so it
    gives way to real logs; real history never gives way to the demo. -#}
{% macro refuse_demo_over_history() %}
    {% if is_demo() and query_if_built('judgments__builds', 'select 1 from @table where not is_demo limit 1') %}
        {% for name in built_ledgers() if name != 'judgments__builds'
            and query_if_built(name, 'select 1 from @table limit 1') %}
            {% do stop('no input is named, so this run would build the demo, but this warehouse'
                ~ ' holds the history of real logs. Name your inputs, or point JUDGMENTS_DB at'
                ~ ' another file for the demo.') %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{#- When the demo follows real runs, those stopped before they stored anything. -#}
{% macro discard_demo() %}
    {% if query_if_built('judgments__builds',
        'select 1 from @table where is_demo <> ' ~ is_demo() | lower ~ ' limit 1') %}
        {% for name in built_ledgers() %}
            {% do delete_rows(relation_of(name), 'true') %}
        {% endfor %}
    {% endif %}
{% endmacro %}
