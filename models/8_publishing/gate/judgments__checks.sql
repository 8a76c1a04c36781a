-- What this run found wrong, in words. The gate and the data tests both read it.
with checks as (
    select
        source,
        'sound_input' as topic,
        name,
        level,
        message
    from {{ ref('judgments__int_log_checks') }}
    union all
    select
        '{{ (given_sources() + ["clicks"])[0] }}' as source,
        case when level = 'note' then 'habits' else 'sound_input' end as topic,
        name,
        level,
        message
    from {{ ref('judgments__int_habit_checks') }}
    union all
    select * from {{ ref('judgments__int_label_checks') }}
    union all
    select * from {{ ref('judgments__int_agreement_checks') }}
    union all
    select
        source,
        'stable_labels' as topic,
        name,
        {% if setting('accept_changes') %}
        'warn' as level,
        message || ' Accepted by judgments__accept_changes.' as message
        {% else %}
        'fail' as level,
        message || ' This clears by itself. To publish now, set judgments__accept_changes: true.'
            as message
        {% endif %}
    from {{ ref('judgments__int_alarms') }}
)

select
    {{ as_text('source') }} as source,
    {{ as_text('topic') }} as topic,
    {{ as_text('name') }} as name,
    {{ as_text('level') }} as level,
    {{ as_text('message') }} as message
from checks
