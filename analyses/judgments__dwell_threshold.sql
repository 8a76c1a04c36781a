-- The dwell that best tells clicks on results that humans like (2 or 3) from clicks on the rest,
-- by Youden's index. It reads the clicks of judgments__click_outcomes.
{% set in_use = setting('dwell_seconds') %}
{% set usual = [2, 3, 5, 7, 10, 15, 20, 25, 30, 45, 60, 90, 120, 180, 300] %}
{{ config(enabled=has_input('human_grades') and has_click_log()) }}
with results as (
    select distinct
        outcomes.request_id,
        {{ pooled_id('outcomes') }} as query_id,
        outcomes.doc_id,
        outcomes.dwell_seconds
    from {{ ref('judgments__click_outcomes') }} as outcomes
    {{ join_aliases('outcomes') }}
    where outcomes.reason <> 'set_aside'
),

thresholds as (
    {% for seconds in (usual + [in_use]) | unique %}
    select {{ as_double(seconds) }} as seconds {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A user who never came back has no dwell, and is satisfied at any threshold.
kept as (
    select
        {% for name, is_such in {'good': 'scaled_grade >= 2', 'bad': 'scaled_grade < 2'}.items() %}
        {{ count_where(is_such) }} as {{ name }}_clicks,
        1 - {{ ratio(count_where(is_such ~ ' and dwell_seconds < seconds'), count_where(is_such)) }}
            as {{ name }}_kept,
        {% endfor %}
        thresholds.seconds
    from results
    inner join ({{ newest_human_labels() }}) as human_labels
        using (query_id, doc_id)
    cross join thresholds
    where human_labels.source = 'clicks'
    group by thresholds.seconds
),

compared as (
    select
        kept.*,
        kept.good_kept - kept.bad_kept as separation,
        kept.good_kept - kept.bad_kept - (in_use.good_kept - in_use.bad_kept) as gain,
        sqrt(
            abs(kept.good_kept - in_use.good_kept) / kept.good_clicks
            + abs(kept.bad_kept - in_use.bad_kept) / kept.bad_clicks
        ) as gain_se
    from kept
    inner join kept as in_use on in_use.seconds = {{ in_use }}
    where kept.good_clicks > 0 and kept.bad_clicks > 0
)

select
    seconds as dwell_seconds,
    seconds = {{ in_use }} as is_in_use,
    row_number() over (order by gain desc, abs(seconds - {{ in_use }}) asc, seconds asc) = 1
    and gain > greatest(3 * gain_se, 0.02) as is_suggested,
    separation,
    good_kept,
    bad_kept,
    good_clicks,
    bad_clicks
from compared
order by separation desc, seconds asc
