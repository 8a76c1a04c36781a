{#- What this invocation of dbt may write. Working tables may be left over from any earlier run,
    with any inputs, so a ledger takes rows only when all that it is made from is built with it. -#}

{% macro is_writing() %}
    {{ return(execute and flags.WHICH in ['build', 'run', 'retry']) }}
{% endmacro %}


{% macro is_dry_run() %}
    {{ return(invocation_args_dict.get('empty') or invocation_args_dict.get('sample')) }}
{% endmacro %}


{#- A run that builds in earnest, and so may look at its own tables. -#}
{% macro is_real_run() %}
    {{ return(is_writing() and not is_dry_run()) }}
{% endmacro %}


{#- `dbt retry` goes by the name of the command that it repeats, and selects nothing. -#}
{% macro is_retry() %}
    {{ return(not selected_resources) }}
{% endmacro %}


{% macro is_selected(name) %}
    {{ return('model.click_judgments.' ~ name in selected_resources) }}
{% endmacro %}


{#- Of a model and its ancestors in this package, the names of those that this run does not build. -#}
{% macro left_out_for(name) %}
    {% set unselected = our_models() | rejectattr('unique_id', 'in', selected_resources)
        | rejectattr('config.materialized', 'eq', 'ephemeral') | list %}
    {% set waiting = ['model.click_judgments.' ~ name] %}
    {% for id in waiting if unselected %}
        {% for parent in graph.nodes[id].depends_on.nodes
            if parent.startswith('model.click_judgments.') and parent not in waiting %}
            {% do waiting.append(parent) %}
        {% endfor %}
    {% endfor %}
    {{ return(unselected | selectattr('unique_id', 'in', waiting) | map(attribute='name') | sort) }}
{% endmacro %}


{#- Whether the selection rules out publishing. -#}
{% macro is_partial_run() %}
    {{ return(is_writing() and not is_retry() and left_out_for('judgments__run_log') != []) }}
{% endmacro %}


{#- For the ledger that is being built. A refusal is logged with its reason. -#}
{% macro may_write_ledger() %}
    {% if is_dry_run() %}
        {{ return(false) }}
    {% elif is_retry() %}
        {% set last = last_build() %}
        {% set reason = none if model.name == 'judgments__builds' or (
                last.get('is_partial') == false and last.is_demo == is_demo()
                and last.settings == settings_json('all')
                and not query_if_built('judgments__finished_runs',
                    'select 1 from @table where build_id = ' ~ last.build_id))
            else 'the run that is retried was partial, had other settings, or is not the last' %}
    {% else %}
        {% set left_out = left_out_for(
            'judgments__run_log' if config.get('meta').publishes else model.name) %}
        {% do refuse_one_task_per_model() %}
        {% set reason = left_out and 'this run leaves out ' ~ left_out[0] %}
    {% endif %}
    {% if reason %}
        {% do log('click_judgments: [warn] ' ~ model.name ~ ' is left as it was, because ' ~ reason
            ~ '. To publish, select +judgments__current.', info=true) %}
    {% endif %}
    {{ return(not reason) }}
{% endmacro %}


{#- A ledger that is built by itself can store nothing, so that task fails. It is the first task of
    an orchestrator that gives each model one, since all descend from judgments__builds. -#}
{% macro refuse_one_task_per_model() %}
    {% do stop_if(our_models() | selectattr('unique_id', 'in', selected_resources) | list | length == 1,
        model.name ~ ' was selected by itself, and no labels can be made a model at a time.'
        ~ ' Run the package as one task: dbt build --select package:click_judgments') %}
{% endmacro %}
