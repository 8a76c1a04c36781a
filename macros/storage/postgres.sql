{#- Postgres knows nothing of a table that is seconds old. -#}
{% macro analyse(table) %}
    {% if target.type == 'postgres' %}
        {% call statement() %} analyze {{ table }} {% endcall %}
    {% endif %}
{% endmacro %}


{#- Postgres keeps the old version of an updated row on disk, and common values in its statistics. -#}
{% macro reclaim_rows(tables) %}
    {% for table in tables if target.type == 'postgres' %}
        {% call statement(auto_begin=false) %} vacuum full analyze {{ table }} {% endcall %}
    {% endfor %}
{% endmacro %}
