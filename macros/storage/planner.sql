{#- Postgres expects one row from a join on several related columns, and then picks a plan whose
    time is quadratic in the real number. Its settings last for the model's transaction. Spark
    would spend many minutes deriving filters from the rules that set rows aside. -#}
{% macro plan_for_bulk() %}
    {% if target.type == 'postgres' %}
        {% call statement() %}
            set local enable_nestloop = off;
            set local enable_mergejoin = off;
            set local jit = off
        {% endcall %}
    {% elif target.type == 'spark' %}
        {% call statement() %} set spark.sql.constraintPropagation.enabled = false {% endcall %}
    {% endif %}
{% endmacro %}
