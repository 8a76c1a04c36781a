{{ config(enabled=has_click_log()) }}
-- One row per online test, arm other than the control, and metric: which won, and how surely.
with compared as (
    select
        own.*,
        control.arm as control,
        control.value as control_value,
        own.value - control.value as gap,
        -- The control's error grows with the ratio. What one team wins, the other loses.
        control.error * greatest(own.value / nullif(control.value, 0), 1) as control_error,
        least(own.buckets, control.buckets, own.hits + control.hits) >= 30 as has_enough,
        case
            when own.arms = 1 then 'it has one arm only. Log each as ranker, or as team.'
            when own.lacks_users or control.lacks_users
                then 'its searches name no user. Log user_id or session_id.'
            when own.is_mixed then 'some users were in two arms. Choose the arm by user_id.'
            when own.is_ramped then 'its split changed. Give it a new name at each change.'
            when
                not own.is_team and abs(ln(own.size / control.size))
                > greatest(4.5 * sqrt(abs(own.size_variance + control.size_variance)), 0.03)
                then {{ message('its arms had too unequal numbers of users a day. If that was meant,
                    give the split in judgments__experiment_splits.') }}
        end as fault
    from {{ ref('judgments__int_arms') }} as own
    inner join {{ ref('judgments__int_arms') }} as control using (experiment, metric)
    where control.is_control and (not own.is_control or own.arms = 1)
),

-- A confidence sequence (Robbins' normal mixture, for changes of about a tenth) holds however often
-- it is read. Each is a 98% one, since a test has several metrics.
{% set variance = 'greatest(error * error + control_error * control_error
    + case when is_team then 2 * error * control_error else 0 end, 1e-18)' %}
{% set prior = 'greatest(power((value + control_value) / 20, 2), 1e-18)' %}
bounded as (
    select
        *,
        case
            when has_enough then sqrt(
                {{ variance }} * (1 + {{ variance }} / {{ prior }})
                * ln(2500 * (1 + {{ prior }} / {{ variance }}))
            )
        end as margin
    from compared
),

judged as (
    select
        *,
        {% for name, end in {'': 'gap', '_low': 'gap - margin', '_high': 'gap + margin'}.items() %}
        ({{ end }}) / nullif(control_value, 0) as change{{ name }},
        {% endfor %}
        case
            when fault is not null then 'invalid'
            when coalesce(abs(gap) <= margin, true) then 'no_clear_difference'
            when (gap > 0) = (metric = 'no_result_rate') then 'worse'
            else 'better'
        end as verdict
    from bounded
)

select
    experiment,
    arm as ranker,
    metric,
    control,
    searches,
    value,
    control_value,
    change,
    change_low,
    change_high,
    verdict,
    coalesce(
        'This test cannot be trusted: ' || fault,
        {{ message("<arm> is
            <replace(verdict, 'no_clear_difference', 'not clearly better or worse')>
            than <control> in <replace(metric, '_', ' ')>") }}
        || coalesce({{ message(': <+change> (<+change_low> to <+change_high>)') }}, '') || '.'
    ) as message
from judged
