{#- Rows without a time share one pseudo-day, which every run recounts and every window holds. -#}
{% macro undated() -%}
    cast('1900-01-01' as date)
{%- endmacro %}


{% macro day_of(time) -%}
    coalesce(cast({{ time }} as date), {{ undated() }})
{%- endmacro %}


{#- True for the rows that this run reads: from an hour before the first day that is due, so
    that a click and its request meet across midnight. The bounds are literals set against the
    bare column, which lets the warehouse skip old files and partitions. So a row that takes its
    time from `fallback` is tested twice: by its own time first, for the scan's sake. -#}
{% macro is_read(time, fallback=none) %}
    {% do ref('judgments__days') %}
    {#- dbt's `graph` is all that the models of a run share, so the test is kept there. -#}
    {% if execute and invocation_id not in graph %}
        {% do graph.update({invocation_id: read_test()}) %}
    {% endif %}
    {% set test = graph.get(invocation_id, 'true') %}
    {{ return(test.format(time) ~ (
        ' and ' ~ test.format('coalesce(%s, %s)' % (time, fallback)) if fallback else '')) }}
{% endmacro %}


{#- The test of `is_read`, with {0} for the time. A day before the window that is due, as a stray
    clock makes one, does not have the days between read too. -#}
{% macro read_test() %}
    {% set is_wanted = '(is_recounted or (is_due and impressions > 0))' %}
    {% set plan = query_if_built('judgments__days', 'select ' ~ [
        count_where('not is_recounted'),
        'min(case when %s and day >= window_start then day end)' % is_wanted,
        'max(case when %s and day < window_start and impressions + clicks + events > 0 then day end)'
            % is_wanted,
    ] | join(', ') ~ ' from @table') %}
    {% if not plan or plan[0][0] == 0 or plan[0][1] is none %}
        {{ return('true') }}
    {% endif %}
    {% set _, first, earlier = plan[0] %}
    {% set days = modules.datetime.timedelta %}
    {% set tests = ["{0} >= cast('%s 23:00:00' as timestamp)" % (first - days(1))] %}
    {% if earlier %}
        {% do tests.append("{0} < cast('%s' as timestamp)" % (earlier + days(setting('lookback_days') + 1))) %}
    {% endif %}
    {% if earlier or query_if_built('judgments__int_request_times', 'select 1 from @table limit 1') %}
        {% do tests.append('{0} is null') %}
    {% endif %}
    {{ return('(' ~ tests | join(' or ') ~ ')') }}
{% endmacro %}


{#- Such a day waits for its turn, unless `judgments__as_of` vouches for it. Tomorrow is not one,
    since a log in local time may be there already. -#}
{% macro is_in_future(day) -%}
    {%- set tomorrow = "cast('%s' as date)" % (run_started_at.date() + modules.datetime.timedelta(1)) -%}
    ({{ day }} > greatest({{ tomorrow }}, {{ as_of_day() or tomorrow }}))
{%- endmacro %}


{% macro is_recounted(day) -%}
    {{ day }} in (select day from {{ ref('judgments__days') }} where is_recounted)
{%- endmacro %}


{#- The last whole day at or before `judgments__as_of`, or none. -#}
{% macro as_of_day() %}
    {% if setting('as_of') is none %}
        {{ return(none) }}
    {% endif %}
    {% set text = setting('as_of') | string %}
    {% set moment = modules.datetime.datetime.fromisoformat(text.replace('Z', '+00:00')) %}
    {% if text | length > 10 %}
        {% set moment = (moment.astimezone(modules.pytz.utc) if moment.tzinfo else moment)
            + modules.datetime.timedelta(days=-1, seconds=1) %}
    {% endif %}
    {{ return("cast('" ~ moment.date().isoformat() ~ "' as date)") }}
{% endmacro %}


{#- Clicks and events just after the log's last search belong to that search's window. Where no
    search has a time, all of them do. The caller reads judgments__days as `days`. -#}
{% macro is_for_window(feed) -%}
    (
        days.is_in_window or (
            {{ feed }} <> 'impressions'
            and (
                days.log_end is null
                or (days.day > days.window_end and days.window_end >= days.log_end)
            )
        )
    )
{%- endmacro %}


{#- A day that was counted by another method is counted again, if the inputs still hold all of it.
    Unlike a changed setting, that is no reason to refuse the days that they do not hold. -#}
{% macro counting_method() -%}
    {%- if has_input('documents') -%}
    (
        select 'free choices' || coalesce(', variants ' || {{ as_text('sum(cast('
            ~ dialect().hash60("doc_id || ' ' || parent_id") ~ ' as decimal(28, 0)))') }}, '')
        from {{ ref('judgments__int_variants') }}
    )
    {%- else -%}
    'free choices'
    {%- endif -%}
    {{ " || ', item clicks'" if has_input('ubi') }}
{%- endmacro %}
