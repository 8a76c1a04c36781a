{{ config(enabled=has_click_log()) }}
-- One row per online test, arm and metric, over all of the test's days.
{% set counts = ref('judgments__daily_experiments') %}
{% set metrics = {
    'click_rate': 'clicked_searches',
    'satisfied_rate': 'satisfied_searches',
    'success_rate': 'successful_searches',
    'no_result_rate': 'no_result_searches',
    'preference': 'won_searches',
} %}
{% set shares = [] %}
{% for test, split in setting('experiment_splits').items() %}
{% do stop_if(split is not mapping or split.values() | reject('number') | list
    or 0 in split.values(),
    'judgments__experiment_splits must be as {my_test: {control: 90, new: 10} }.') %}
{% for arm, share in split.items() %}
{% do shares.append(
    'when experiment = %s and arm = %s then %s' % (quoted(test), quoted(arm), share)) %}
{% endfor %}
{% endfor %}
with buckets as (
    select
        experiment,
        arm,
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
    where
        arm is not null and (is_team or experiment not in (
            select teams.experiment from {{ counts }} as teams
            where teams.is_team
            group by 1
            having count(distinct teams.arm) > 1
        ))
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

-- If an arm grew during the test, it has more of the later days, and a change of season would pass
-- for its doing. A day is off when the arm's users are six standard errors and 3 points from usual.
days as (
    select
        experiment,
        sum(users) as users,
        sum(sum(users)) over (partition by experiment, day) as of_day,
        sum(sum(users)) over (partition by experiment, arm)
        / sum(sum(users)) over (partition by experiment) as usual_share
    from {{ counts }}
    where arm is not null
    group by experiment, arm, day
)

-- `error` is the value's standard error over the buckets. `size` is the days on which its users
-- came, over the share of the traffic that the arm was meant to get.
select
    experiment,
    arm,
    is_team,
    metric,
    experiment in (select mixed.experiment from mixed) as is_mixed,
    not is_team and experiment in (
        select days.experiment from days
        where
            abs(days.users - days.usual_share * days.of_day)
            > 3 * sqrt(days.of_day) + 0.03 * days.of_day
    ) as is_ramped,
    count(*) as buckets,
    cast(sum(searches) as bigint) as searches,
    10 * sum(unnamed) > sum(searches) as lacks_users,
    sum(hits) as hits,
    {% set value = 'sum(hits) / nullif(sum(trials), 0)' %}
    {{ value }} as value,
    sqrt(abs(
        sum(hits * hits)
        - {{ value }} * (2 * sum(hits * trials) - {{ value }} * sum(trials * trials))
    )) / nullif(sum(trials), 0) as error,
    {{ as_double('sum(users)') }} / {{ 'case %s else 1 end' % shares | join(' ') if shares else 1 }}
        as size,
    sum(users * users) / power(sum(users), 2) - 1 / 256e0 as size_variance,
    count(*) over (partition by experiment, metric) as arms,
    row_number() over (
        partition by experiment, metric
        order by
            arm = {{ quoted(setting('control_ranker') or '') }} desc,
            lower(arm) = 'control' desc,
            {{ dialect().byte_order('arm') }} asc
    ) = 1 as is_control
from trials
group by 1, 2, 3, 4
