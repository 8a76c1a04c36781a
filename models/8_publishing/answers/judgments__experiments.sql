{{ config(enabled=has_click_log()) }}
-- One row per online test, arm other than the control, and metric: which won, and how surely.
{% set counts = ref('judgments__daily_experiments') %}
{% set metrics = {
    'click_rate': 'clicked_searches',
    'satisfied_rate': 'satisfied_searches',
    'success_rate': 'successful_searches',
    'no_result_rate': 'no_result_searches',
    'preference': 'won_searches',
} %}
with buckets as (
    select
        experiment,
        coalesce(arm, '(none)') as arm,
        bucket,
        is_team,
        metric,
        sum(case metric
            {% for metric, counter in metrics.items() %}
            when '{{ metric }}' then {{ as_double(counter) }}
            {% endfor %}
        end) as hits,
        sum(searches) as searches,
        sum(users) as users,
        sum(unnamed_searches) as unnamed,
        bit_or(all_users) as all_users,
        bit_or(some_users) as some_users
    from {{ counts }}
    inner join ({{ one_row_each('metric', metrics) }}) as metrics
        on is_team = (metric = 'preference')
    -- In an interleaved test, the results that have no team count for neither.
    where is_team or experiment not in (
        select teams.experiment from {{ counts }} as teams
        where teams.is_team
    )
    group by 1, 2, 3, 4, 5
),

-- A preference is a share of the searches that either team won.
trials as (
    select
        *,
        case when is_team then sum(hits) over (partition by experiment, bucket) else searches end
            as trials
    from buckets
),

-- `error` is the value's standard error over the buckets. `size` is the days on which its users
-- came, over the share of the traffic that the arm was meant to get.
arms as (
    select
        experiment,
        arm,
        is_team,
        metric,
        count(*) as buckets,
        cast(sum(searches) as bigint) as searches,
        10 * sum(unnamed) > sum(searches) as lacks_users,
        sum(hits) / nullif(sum(trials), 0) as value,
        sqrt(greatest(
            sum(hits * hits) - 2 * sum(hits * trials) * sum(hits) / nullif(sum(trials), 0)
            + sum(trials * trials) * power(sum(hits) / nullif(sum(trials), 0), 2), 0
        )) / nullif(sum(trials), 0) as error,
        sum(users) / case
            {% for test, shares in setting('experiment_splits').items() %}
            {% do stop_if(shares is not mapping or shares.values() | reject('number') | list,
                'judgments__experiment_splits must be as {my_test: {control: 90, new: 10} }.') %}
            {% for arm, share in shares.items() %}
            when experiment = {{ quoted(test) }} and arm = {{ quoted(arm) }} then {{ share }}
            {% endfor %}
            {% endfor %}
            when true then 1e0
        end as size,
        {{ ratio('sum(users * users)', 'sum(users) * sum(users)') }} - 1 / 256e0 as size_variance,
        count(*) over (partition by experiment, metric) as arms,
        row_number() over (
            partition by experiment, metric
            order by
                arm = {{ quoted(setting('control_ranker') or '') }} desc,
                arm = 'control' desc,
                {{ dialect().byte_order('arm') }} asc
        ) = 1 as is_control
    from trials
    group by 1, 2, 3, 4
),

-- If users keep to one arm, two arms' masks share no more bits than chance gives.
mixed as (
    {% for mask in ['all_users', 'some_users'] %}
    {% set one, other = dialect().bit_count('one.' ~ mask), dialect().bit_count('other.' ~ mask) %}
    {% set expected = '%s / 63e0 * %s' % (one, other) %}
    select experiment
    from buckets as one
    inner join buckets as other using (experiment, bucket, metric)
    where metric = 'click_rate' and one.arm < other.arm
    group by experiment
    having
        sum({{ dialect().bit_count('one.{0} & other.{0}'.format(mask)) }} - {{ expected }})
        > 3 + 5 * sqrt(sum({{ expected }} * (1 - {{ one }} / 63e0) * (1 - {{ other }} / 63e0)))
    {{ 'union' if loop.first }}
    {% endfor %}
),

compared as (
    select
        own.*,
        control.arm as control,
        control.value as control_value,
        own.value - control.value as gap,
        -- The control's error grows with the ratio. What one team wins, the other loses.
        coalesce(control.error * own.value / nullif(control.value, 0), 0) as control_error,
        least(own.buckets, control.buckets) >= 30 as has_enough_users,
        case
            when own.arms = 1 then 'it has one arm only. Log each as ranker, or as team.'
            when own.lacks_users or control.lacks_users
                then 'its searches name no user. Log user_id or session_id.'
            when own.experiment in (select mixed.experiment from mixed)
                then 'some users were in two arms. Choose the arm by user_id.'
            when
                not own.is_team and abs(ln(own.size / control.size))
                > greatest(4.5 * sqrt(abs(own.size_variance + control.size_variance)), 0.03)
                then {{ message('its arms are too unequal in size to be chance. If that was meant,
                    give the split in judgments__experiment_splits.') }}
        end as fault
    from arms as own
    inner join arms as control using (experiment, metric)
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
            when has_enough_users then sqrt(
                {{ variance }} * (1 + {{ variance }} / {{ prior }})
                * ln(2500 * (1 + {{ prior }} / {{ variance }}))
            )
        end as margin
    from compared
),

judged as (
    select
        experiment,
        arm as ranker,
        metric,
        control,
        searches,
        value,
        control_value,
        {% for name, change in {'': 'gap', '_low': 'gap - margin', '_high': 'gap + margin'}.items() %}
        ({{ change }}) / nullif(control_value, 0) as change{{ name }},
        {% endfor %}
        case
            when fault is not null then 'invalid'
            when abs(gap) <= margin or margin + gap is null then 'no_clear_difference'
            when (gap > 0) = (metric = 'no_result_rate') then 'worse'
            else 'better'
        end as verdict,
        fault
    from bounded
)

select
    experiment,
    ranker,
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
        ranker || case when verdict = 'no_clear_difference' then ' is not clearly different from '
            else ' is ' || verdict || ' than ' end || control || ' in ' || replace(metric, '_', ' ')
        || coalesce({{ message(': <+change> (<+change_low> to <+change_high>)') }}, '') || '.'
    ) as message
from judged
