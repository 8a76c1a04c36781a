{#- The grades that differ between some versions. `steps` has a row for each comparison, with
    `source`, `old_build_id` and `build_id`; `labels` and `versions` are shaped like the ledgers.

    A regrade is beyond noise when the pair's rate of satisfied clicks moved the same way by over
    three standard errors. Two windows share most of their clicks, and only the rest can differ by
    chance. The curve is fitted anew for each version, which is allowed 2% on top. -#}
{% macro grade_changes(steps, labels, versions) -%}
{%- set days = dialect().days_between %}
with windows as (
    select
        steps.*,
        {{ days('earlier.window_start', 'earlier.window_end') }} + 1 as earlier_days,
        {{ days('later.window_start', 'later.window_end') }} + 1 as later_days,
        greatest({{ days('greatest(earlier.window_start, later.window_start)',
            'least(earlier.window_end, later.window_end)') }} + 1, 0) as shared_days
    from {{ steps }} as steps
    inner join {{ versions }} as later using (source, build_id)
    inner join {{ versions }} as earlier
        on steps.source = earlier.source and steps.old_build_id = earlier.build_id
),

{% for side, id in [('earlier', 'old_build_id'), ('later', 'build_id')] -%}
{{ side }} as (
    select
        labels.*,
        windows.build_id as step_id,
        sqrt(satisfied_clicks / examinations) as root,
        coalesce(examinations * shared_days / {{ side }}_days, 0) as shared_examinations
    from {{ labels }} as labels
    inner join windows on labels.source = windows.source and labels.build_id = windows.{{ id }}
){{ ',' if loop.first }}

{% endfor -%}
select
    source,
    step_id as build_id,
    query_id,
    doc_id,
    earlier.grade as old_grade,
    later.grade,
    coalesce(later.impressions, earlier.impressions) as impressions,
    coalesce(sign(later.grade - earlier.grade) * (later.root - earlier.root) > 3 * sqrt(
        greatest(
            1 / earlier.examinations + 1 / later.examinations
            - 2 * least(earlier.shared_examinations, later.shared_examinations)
            / (earlier.examinations * later.examinations),
            0
        ) / 4
        + power(0.01 * greatest(earlier.root, later.root), 2)
    ), false) as is_beyond_noise
from earlier
full outer join later using (source, step_id, query_id, doc_id)
where earlier.grade is distinct from later.grade
{%- endmacro %}
