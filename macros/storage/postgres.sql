{#- Postgres expects one row from a join on several related columns, and then picks a plan whose
    time is quadratic in the real number. These settings last for the model's transaction. -#}
{% macro plan_for_bulk() %}
    {% if target.type == 'postgres' %}
        {% call statement() %}
            set local enable_nestloop = off;
            set local enable_mergejoin = off;
            set local jit = off
        {% endcall %}
    {% endif %}
{% endmacro %}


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
